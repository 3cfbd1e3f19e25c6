import type {
  AssistantMessage,
  Message,
  ToolCall,
  ToolResult,
  UserMessage,
} from "../conversation/message.ts";
import { callsOf } from "../conversation/message.ts";
import { resultsIn } from "../conversation/pairing.ts";
import { legalName, type NameRule } from "../formats/provider-names.ts";
import { distinctName } from "../formats/renames.ts";
import { CallIds } from "./call-ids.ts";
import { joinNameless } from "./nameless.ts";
import type { WireRules } from "./wire-rules.ts";

type Spoken = UserMessage | AssistantMessage;

const NO_RESULT = { text: "This call was interrupted and has no result.", isError: true };
const NAMELESS = "unnamed_tool";
const CARRY_ON: Spoken = { role: "user", text: "Continue." };
const NO_ANSWER: Spoken = { role: "assistant", text: "(No answer was given.)", calls: [] };

/**
 * Mends any list of messages into one that a provider with these rules accepts. Each reply is followed by one
 * result for each of its calls, in order. System messages are left out.
 */
export function mendHistory(
  messages: readonly Message[],
  toolNames: ReadonlySet<string>,
  rules: WireRules,
): (Spoken | ToolResult)[] {
  const ids = new CallIds(rules.callId);
  const results = resultsIn(messages);
  const spoken = messages.filter((message) => message.role === "user" || message.role === "assistant");

  return alternate(spoken, rules).flatMap((message): (Spoken | ToolResult)[] => {
    if (message.role === "user") return [message];
    const answered = message.calls.map((call) => ({ ...call, result: results.get(call) ?? NO_RESULT }));
    const pairs = joinNameless(answered, ({ result }) => result !== NO_RESULT).map(({ result, ...call }) => {
      const { text, isError = false } = result;
      const [id, name] = [ids.claim(call.id), replayedName(call, isError, toolNames, rules.names)];
      return {
        call: { ...call, id, name },
        result: { role: "tool", callId: id, name, text, isError } as const,
      };
    });
    return [{ ...message, calls: pairs.map(({ call }) => call) }, ...pairs.map(({ result }) => result)];
  });
}

/** Drops empty messages and joins neighbours, so that the user speaks first and the model speaks next. */
function alternate(spoken: Spoken[], rules: WireRules): Spoken[] {
  const mended: Spoken[] = [];
  for (const message of spoken) {
    if (message.text.trim() === "" && !hasCalls(message)) continue;
    const previous = mended.at(-1);
    if (!previous) {
      if (message.role === "assistant") mended.push(CARRY_ON);
    } else if (previous.role === message.role && !hasCalls(previous)) {
      mended[mended.length - 1] = { ...message, text: `${previous.text}\n\n${message.text}`.trimEnd() };
      continue;
    } else if (rules.answersResults && message.role === "user" && hasCalls(previous)) {
      mended.push(NO_ANSWER);
    }
    mended.push(message);
  }
  const last = mended.at(-1);
  return last && (last.role === "user" || hasCalls(last)) ? mended : [...mended, CARRY_ON];
}

function hasCalls(message: Spoken): boolean {
  return callsOf(message).length > 0;
}

/** The name under which a server with this rule takes a call back. */
export function replayedName(
  call: Pick<ToolCall, "name">,
  isError: boolean,
  toolNames: ReadonlySet<string>,
  rule?: NameRule,
): string {
  if (call.name.trim() === "") return NAMELESS;
  if (!rule) return call.name;
  const legal = legalName(call.name, rule);
  if (legal === call.name) return legal;
  // Replaying a rejected `git.status` as `git_status` would teach the model that the real tool fails.
  const distinct = distinctName(call.name, rule);
  return toolNames.has(distinct) || (isError && toolNames.has(legal)) ? distinct : legal;
}
