import { digest } from "../base/digest.ts";
import { clip } from "../base/text.ts";
import type { Message } from "../conversation/message.ts";
import { callsOf } from "../conversation/message.ts";
import type { ModelCall } from "../events/model.ts";

const USABLE_ID = /^[\w.:-]{1,128}$/;

/** Hands out call ids, each once. The same requests in the same order get the same ids. */
export class CallIds {
  constructor(
    private readonly pattern = USABLE_ID,
    private readonly taken = new Set<string>(),
  ) {}

  /** The wanted id when it is free and fits the pattern, or else a fresh one. */
  claim(wanted: string): string {
    let id = wanted;
    for (let salt = this.taken.size; this.taken.has(id) || !this.pattern.test(id); salt++) {
      id = digest(`${salt}:${wanted}`);
    }
    this.taken.add(id);
    return id;
  }
}

/** Gives each call an id that no other call of the conversation has. */
export function withUniqueIds(calls: ModelCall[], messages: readonly Message[]): ModelCall[] {
  const taken = new Set<string>();
  for (const message of messages) for (const { id } of callsOf(message)) taken.add(id);
  const ids = new CallIds(USABLE_ID, taken);
  return calls.map((call) => {
    const id = ids.claim(call.id);
    return id === call.id ? call : { ...call, id, notes: [...(call.notes ?? []), whyReplaced(call.id)] };
  });
}

function whyReplaced(id: string): string {
  if (id.trim() === "") return "The call had no id, so it was given one";
  const fault = USABLE_ID.test(id) ? "was already in use" : "could not be sent back";
  return `The id ${JSON.stringify(clip(id, 60))} ${fault}, so the call was given a new one`;
}
