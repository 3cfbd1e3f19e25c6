import { readLoose } from "../base/json/loose.ts";
import type { ModelCall } from "../events/model.ts";

const NOTE = "Joined a fragment without a name to this call";

/**
 * Some servers send a call's arguments as a further call without a name. This joins them up again. A nameless
 * call that completes nothing is kept, for the name gate to reject.
 */
export function joinNameless<Call extends ModelCall>(
  calls: Call[],
  standsAlone: (call: Call) => boolean = () => false,
): Call[] {
  const joined: Call[] = [];
  for (const call of calls) {
    const previous = joined.at(-1);
    const mayJoin = previous?.name.trim() && call.name.trim() === "" && !standsAlone(call);
    const whole = previous && mayJoin ? joinArguments(previous.arguments, call.arguments) : undefined;
    if (!previous || whole === undefined) {
      joined.push(call);
      continue;
    }
    const notes = [...new Set([...(previous.notes ?? []), NOTE])];
    joined[joined.length - 1] = { ...previous, arguments: whole, notes };
  }
  return joined;
}

function joinArguments(head: string, tail: string): string | undefined {
  if (tail.trim() === "") return head;
  if (isEmptyArguments(head)) return tail;
  const read = readLoose(head);
  return !read.ok && read.reason === "truncated" ? head + tail : undefined;
}

export function isEmptyArguments(text: string): boolean {
  return /^(?:\{\s*\})?$/.test(text.trim());
}
