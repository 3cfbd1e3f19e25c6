import { groupBy } from "../../base/collections.ts";
import type { CheckResult } from "../../contract/lessons.ts";
import { Analysis } from "../../insights/analysis.ts";
import { createJudge, type JudgedConversation } from "../../insights/judge.ts";
import { BIT, outcomesOf } from "../../insights/outcomes.ts";
import type { Problem } from "../../insights/schema.ts";
import { callSummaryOf } from "../../insights/tally.ts";
import type { Lesson, LogCheck } from "../../lessons/schema.ts";
import type { Setup } from "../../lessons/settings.ts";
import { NoteTaker } from "../../logs/notes.ts";
import { readLog } from "../../logs/read-log.ts";
import { sampleLog } from "../../samples/log.ts";
import { runsOf } from "../runs/import-transcript.ts";

const MOST_EXAMPLES = 3;

/** Counts the sample log as Insights does, and stores nothing. */
export async function judgeSampleLog(
  setup: Setup,
): Promise<{ counted: JudgedConversation[]; problems: Problem[] }> {
  const counted: JudgedConversation[] = [];
  const analysis = new Analysis(createJudge(setup), (closed) => counted.push(...closed));
  async function* bytes() {
    yield new TextEncoder().encode(sampleLog(Date.now()));
  }
  await analysis.read(readLog(bytes(), new NoteTaker()));
  const { problems } = await analysis.finish();
  return { counted, problems };
}

/** The log's problems, and its shortest conversation in which each of these tools fails and the model recovers. */
export async function showSampleLog(
  setup: Setup,
  tools: string[],
): Promise<Pick<Lesson, "problems" | "recording">> {
  const { counted, problems } = await judgeSampleLog(setup);
  const [shown] = counted
    .filter(({ calls }) => tools.every((tool) => calls.some((call) => call.tool === tool && call.recovered)))
    .sort((first, second) => first.calls.length - second.calls.length);
  const [run] = shown ? await runsOf(shown.conversation, createJudge(setup)) : [];
  return { problems, recording: run && { events: run.events, messages: [] } };
}

export function resultOnLog({ tool, none }: LogCheck, counted: readonly JudgedConversation[]): CheckResult {
  const found = counted
    .flatMap(({ calls }) => calls)
    .filter((call) => call.tool === tool && outcomesOf(call) & BIT[none]);
  const kinds = groupBy(found, ({ rejection, answer }) => rejection?.feedback ?? answer);
  const examples = [...kinds.values()]
    .slice(0, MOST_EXAMPLES)
    .flatMap((calls) => calls.slice(0, 1).map(callSummaryOf));
  return { passed: found.length === 0, count: found.length, examples };
}
