import type { Column } from "../../compare/plan.ts";
import { type RunScore, scoreRun } from "../../compare/score-run.ts";
import type { Attempt, Timeline } from "../../events/timeline.ts";
import { asRecorded } from "../../guard/intent.ts";
import { toolboxFor } from "../../guard/toolbox.ts";
import { before, contextAfter } from "../../run/history.ts";
import type { RunConfig } from "../../workspace/schema.ts";

export type RunScorer = (timeline: Timeline, expected: string[]) => RunScore;

/** Judges a column's calls by the workspace's gates, so a column cannot score better by switching a gate off. */
export function scorerFor(config: RunConfig, { policy, model }: Column): RunScorer {
  const gated = { ...config, policy: { ...policy, gates: { ...config.policy.gates, name: true } } };
  return (timeline, expected) => {
    const { validator, byName } = toolboxFor(gated, model.provider);
    const isValid = ({ proposed }: Attempt): boolean =>
      validator.check(proposed, {
        ...contextAfter([before(timeline, proposed.step - 1)], validator, config.instructions),
        ...asRecorded(timeline.intent),
        approved: true,
      }).ok;
    const needed = new Set(expected);
    for (const name of needed) for (const required of byName.get(name)?.requires ?? []) needed.add(required);
    return scoreRun(timeline, expected, { isValid, prerequisites: [...needed] });
  };
}
