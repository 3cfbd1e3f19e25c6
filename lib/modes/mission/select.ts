import { stringifyExact } from "../../base/json/exact.ts";
import { attemptsOf } from "../../events/attempts.ts";
import { replyEvents, startStep } from "../../guard/step.ts";
import { promptFor } from "../../models/prompt.ts";
import type { RunContext } from "../../run/context.ts";
import { fillArguments } from "../../simulation/fill-arguments.ts";
import { rankTools } from "../../simulation/match-tool.ts";
import { readMessage } from "../../simulation/read-message.ts";
import type { Call, Tool } from "../../validator/index.ts";
import type { ToolMatch } from "./events.ts";
import { CONFIDENCE_FLOOR } from "./vocabulary.ts";

const SHOWN_CANDIDATES = 5;

/** Best first. Scores are rounded before any comparison, so that the one shown is the one that decided. */
function matchesFor({ start, toolbox }: RunContext): ToolMatch[] {
  const tools = [...toolbox.byName.values()];
  return rankTools(readMessage(start.prompt, tools).request, tools).map(({ tool, confidence, words }) => ({
    name: tool.name,
    confidence: Math.round(confidence * 100) / 100,
    words,
  }));
}

/** The word matcher's choice among matches that come best first. */
export function bestOf([best]: readonly ToolMatch[]): ToolMatch | undefined {
  return best && best.confidence > CONFIDENCE_FLOOR ? best : undefined;
}

/** A step that asks no model: the tool is the forced one or the word matcher's, and its arguments come from the objective. */
export async function proposeByWords(run: RunContext): Promise<void> {
  const { journal, start, toolbox } = run;
  const forced = start.options?.forceTool;
  const name = forced ?? bestOf(matchesFor(run))?.name;
  const step = startStep(journal);
  const messages = [{ role: "user", text: start.prompt } as const];
  await run.keepRequest(step, promptFor({ system: "", messages, tools: toolbox.offered }));

  const choice = forced
    ? `You forced \`${name}\`.`
    : `The word matcher chose ${name ? `\`${name}\`` : "nothing"}.`;
  const reasoning = [{ text: `${choice} No model was asked.` }];
  const args = stringifyExact(statedArguments(toolbox.byName.get(name ?? ""), start.prompt));
  const calls = name ? [{ id: `words_${crypto.randomUUID().slice(0, 8)}`, name, arguments: args }] : [];
  journal.recordAll(replyEvents(journal.timeline, { text: "", reasoning, calls }));
}

/** A value that the objective does not give is left out for the gate to report, since a guess never runs. */
function statedArguments(tool: Tool | undefined, objective: string): object {
  if (!tool) return {};
  const { args, guessed } = fillArguments(tool, objective);
  return Object.fromEntries(Object.entries(args).filter(([key]) => !guessed.includes(key)));
}

/** Records which tool the step selected, with the word matcher's score for it. */
export function recordSelection(run: RunContext): void {
  const matches = matchesFor(run);
  const call = attemptsOf(run.journal.timeline)[0]?.proposed;
  const name = call && catalogName(call, run);
  const selected =
    name === undefined
      ? null
      : (matches.find((match) => match.name === name) ?? { name, confidence: 0, words: [] });
  run.journal.record({ type: "tool-selected", selected, candidates: matches.slice(0, SHOWN_CANDIDATES) });
}

/** A provider may know a tool by another name, and the policy may repair one. */
function catalogName(call: Call, { toolbox }: RunContext): string {
  const renamed = [...toolbox.byName.keys()].find((name) => toolbox.shown(name) === call.name);
  if (renamed) return renamed;
  const verdict = toolbox.validator.check(call);
  return verdict.ok ? verdict.call.name : call.name;
}
