import { stringifyExact } from "../../base/json/exact.ts";
import { casesFromEvents } from "../../tuning/cases/from-run.ts";
import type { Embed } from "../../validator/index.ts";
import type { Case } from "../../workspace/cases.ts";
import { runsOf } from "../runs/import-transcript.ts";
import { type Bodies, conversationsIn, judgeFor } from "./jobs.ts";

// The jobs for which a stored conversation has to be made into runs.

/** The runs of the first conversation, as JSON text. */
export async function bodyAsRuns(
  workspace: string,
  embed: Embed | undefined,
  bodies: Bodies,
): Promise<string> {
  const [conversation] = conversationsIn(bodies);
  return stringifyExact(conversation ? await runsOf(conversation, judgeFor(workspace, embed)) : []);
}

/** The wrong names and invented values among the calls at these places of each conversation, as JSON text. */
export async function missesInBodies(
  workspace: string,
  embed: Embed | undefined,
  bodies: Bodies,
  positions: number[][],
): Promise<string> {
  const judge = judgeFor(workspace, embed);
  const cases: Case[] = [];
  for (const [at, conversation] of conversationsIn(bodies).entries()) {
    const byCall = (await runsOf(conversation, judge)).flatMap(({ events }) => casesFromEvents("", events));
    for (const position of positions[at] ?? []) {
      const source = conversation.recorded?.[position]?.runId;
      for (const each of byCall[position] ?? [])
        cases.push({ ...each, origin: source ? "run" : "file", source });
    }
  }
  return stringifyExact(cases);
}
