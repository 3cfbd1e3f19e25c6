import { getOrCreate, groupBy } from "../../base/collections.ts";
import { isSame } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import type { JudgedCall, JudgedConversation } from "../judge.ts";

const AGREEMENT = 0.8;

/** By wrong name, the tool that the model nearly always went on to, in at least that many conversations. */
export function correctionsIn(all: readonly JudgedConversation[], fewest: number): Map<string, string> {
  const sequels = new Map<string, (string | undefined)[]>();
  for (const { calls } of all) {
    const wrong = calls.filter(({ rejection, tool }) => rejection?.code === "unknown-tool" && isName(tool));
    for (const [name, [first]] of groupBy(wrong, ({ tool }) => tool)) {
      const { turn, reply } = first as JudgedCall;
      const next = calls.find((call) => call.turn === turn && call.reply > reply && call.verdict.ok);
      if (next) getOrCreate(sequels, name, () => []).push(toolThatCorrects(first as JudgedCall, next));
    }
  }
  return new Map(
    [...sequels].flatMap(([name, tools]) =>
      [...groupBy(tools, (tool) => tool)].flatMap(([tool, { length }]) =>
        tool !== undefined && length >= Math.max(fewest, AGREEMENT * tools.length)
          ? [[name, tool] as const]
          : [],
      ),
    ),
  );
}

const isName = (text: string): boolean => text.trim() !== "" && text.length <= LIMITS.scoredNameLength;

/**
 * A model that gives up on a tool also goes on to another. Its next call is a correction only if it has the same
 * arguments, and where there are none to compare, a name that was suggested.
 */
function toolThatCorrects(wrong: JudgedCall, { verdict, args, result }: JudgedCall): string | undefined {
  if (!verdict.ok || wrong.verdict.ok || result === "error" || !isSame(wrong.args, args)) return undefined;
  const { name } = verdict.call;
  const isSuggested = wrong.verdict.suggestions.some((each) => each.name === name);
  return isSuggested || Object.keys(args).length > 0 ? name : undefined;
}
