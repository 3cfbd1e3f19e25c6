import { generateCases } from "../../lib/tuning/cases/generate.ts";
import { outcomesOf } from "../../lib/tuning/lab/outcomes.ts";
import { scoreCases } from "../../lib/tuning/lab/scoring.ts";
import { summarize } from "../../lib/tuning/lab/summary.ts";
import { resolvePolicy } from "../../lib/validator/policy.ts";
import { SCORERS } from "../../lib/validator/vocabulary.ts";
import { bfclCatalog } from "./data.ts";
import { judgeTargets, printTable, race, type Suite } from "./report.ts";

export const lab: Suite = {
  name: "lab",
  title: "The Tune screen, with 10,000 synthetic cases on 1,998 tools",
  needs: "data",
  run(data) {
    const tools = bfclCatalog(data);
    const cases = generateCases(tools, { seed: 1, count: 10_000 });
    const scorings = SCORERS.map((scorer) => {
      const start = performance.now();
      const policy = resolvePolicy({ scorer });
      return {
        policy,
        scores: scoreCases(cases, { tools, intents: [], others: {} }, policy),
        seconds: (performance.now() - start) / 1000,
      };
    });
    printTable(
      ["Scoring every case, once", "s"],
      scorings.map(({ policy, seconds }) => [policy.scorer, seconds.toFixed(1)]),
    );

    const { policy, scores } = scorings[0] as (typeof scorings)[number];
    const places = cases.map((_, place) => place);
    const saved = outcomesOf(cases, scores, policy);
    const { move } = race(98, {
      move(round) {
        summarize(cases, scores, { ...policy, threshold: round / 100 }, places, saved);
        return 1;
      },
    });
    return judgeTargets([
      { what: "Recomputing after a move of the threshold", measured: move / 1000, atMost: 16, unit: " ms" },
    ]);
  },
};
