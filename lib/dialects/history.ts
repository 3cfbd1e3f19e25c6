import type { ModelCall, Reasoning, Turn } from "../events/model.ts";
import type { NameRule } from "../formats/provider-names.ts";
import { legalName } from "../formats/provider-names.ts";
import { distinctName } from "../formats/renames.ts";
import { CallIds } from "./call-ids.ts";
import { joinNameless } from "./nameless.ts";
import type { WireRules } from "./wire-rules.ts";

export type Result = { text: string; isError: boolean };
export type AnsweredCall = ModelCall & { result: Result };

/** A conversation in which a call cannot be without its result, nor a result without its call. */
export type MendedTurn =
  | { role: "user"; text: string }
  | { role: "assistant"; text: string; reasoning: Reasoning[]; calls: AnsweredCall[] };

const NO_RESULT: Result = { text: "This call was interrupted and has no result.", isError: true };
const NAMELESS = "unnamed_tool";
const CARRY_ON: MendedTurn = { role: "user", text: "Continue." };
const NO_ANSWER: MendedTurn = { role: "assistant", text: "(No answer was given.)", reasoning: [], calls: [] };

/** Mends any list of turns into one that a provider with these rules accepts. */
export function mendHistory(turns: Turn[], toolNames: ReadonlySet<string>, rules: WireRules): MendedTurn[] {
  const ids = new CallIds(rules.callId);
  const replayable = (call: AnsweredCall): AnsweredCall => ({
    ...call,
    id: ids.claim(call.id),
    name: replayedName(call, toolNames, rules.names),
  });
  return alternate(pairResults(turns), rules).map((turn) =>
    turn.role === "user" ? turn : { ...turn, calls: turn.calls.map(replayable) },
  );
}

/** A result answers the first unanswered call with its id in the latest turn that used the id. */
function pairResults(turns: Turn[]): MendedTurn[] {
  const results = new Map<ModelCall, Result>();
  const waiting = new Map<string, ModelCall[]>();
  const spoken = turns.flatMap((turn): Exclude<Turn, { role: "tool" }>[] => {
    if (turn.role === "user") return [turn];
    if (turn.role === "tool") {
      const call = waiting.get(turn.callId)?.shift();
      if (call) results.set(call, { text: turn.text, isError: turn.isError });
      return [];
    }
    const calls = turn.calls.map((call) => ({ ...call }));
    for (const call of calls) waiting.set(call.id, []);
    for (const call of calls) waiting.get(call.id)?.push(call);
    return [{ ...turn, calls }];
  });

  return spoken.map((turn) => {
    if (turn.role === "user") return turn;
    const answered = turn.calls.map((call) => ({ ...call, result: results.get(call) ?? NO_RESULT }));
    const calls = joinNameless(answered, (call) => call.result !== NO_RESULT);
    return { role: "assistant", text: turn.text, reasoning: turn.reasoning ?? [], calls };
  });
}

/** Drops empty messages and joins neighbours, so that the user speaks first and the model speaks next. */
function alternate(paired: MendedTurn[], rules: WireRules): MendedTurn[] {
  const mended: MendedTurn[] = [];
  for (const turn of paired) {
    if (turn.text.trim() === "" && !hasCalls(turn)) continue;
    const previous = mended.at(-1);
    if (!previous) {
      if (turn.role === "assistant") mended.push(CARRY_ON);
    } else if (previous.role === turn.role && !hasCalls(previous)) {
      mended[mended.length - 1] = { ...turn, text: `${previous.text}\n\n${turn.text}`.trimEnd() };
      continue;
    } else if (rules.answersResults && turn.role === "user" && hasCalls(previous)) {
      mended.push(NO_ANSWER);
    }
    mended.push(turn);
  }
  const last = mended.at(-1);
  return last && (last.role === "user" || hasCalls(last)) ? mended : [...mended, CARRY_ON];
}

function hasCalls(turn: MendedTurn): boolean {
  return turn.role === "assistant" && turn.calls.length > 0;
}

function replayedName(call: AnsweredCall, toolNames: ReadonlySet<string>, rule?: NameRule): string {
  if (call.name.trim() === "") return NAMELESS;
  if (!rule) return call.name;
  const legal = legalName(call.name, rule);
  if (legal === call.name) return legal;
  // Replaying a rejected `git.status` as `git_status` would teach the model that the real tool fails.
  const distinct = distinctName(call.name, rule);
  return toolNames.has(distinct) || (call.result.isError && toolNames.has(legal)) ? distinct : legal;
}
