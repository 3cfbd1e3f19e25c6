import { addTo, getOrCreate } from "../../base/collections.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Message } from "../../conversation/message.ts";
import type { Reference } from "./references.ts";
import { spellingsOf, spokenPatternFor } from "./spellings.ts";
import { findToken, plainly, runsIn } from "./tokens.ts";

/** A message that vouches for values: the system's, the user's, or a tool's result. */
export type Witness = {
  message: Exclude<Message, { role: "assistant" }>;
  /** Its place in the conversation. */
  index: number;
  /** For a result, the tool that gave it. */
  tool?: string;
  /** For an error, its own call's arguments in lower case. It vouches for nothing that it only echoes. */
  echoes?: string;
  /** Its text in lower case, and that written plainly, once a search has needed them. */
  lowered?: string;
  plain?: string;
};

/** Where a value stands: from `at` in the witness's text. */
export type Sighting = { witness: Witness; at: number };

/** Scanning is quicker for a few values. After this many, an index keeps a long conversation linear. */
const SCANS_BEFORE_INDEX = 16;

const byConversation = new WeakMap<Conversation, KnownValues>();

/** The values that stand in a conversation. It follows the conversation as that grows. */
export class KnownValues {
  private readonly all: Witness[] = [];
  private readonly byRun = new Map<string, Witness[]>();
  private read = 0;
  private indexed = 0;
  private scans = 0;

  static in(conversation: Conversation): KnownValues {
    return getOrCreate(byConversation, conversation, () => new KnownValues(conversation));
  }

  private constructor(private readonly conversation: Conversation) {}

  /** Oldest first. */
  witnesses(): readonly Witness[] {
    const { messages } = this.conversation;
    for (; this.read < messages.length; this.read++) {
      const message = messages[this.read] as Message;
      if (message.role === "assistant") continue;
      const call = message.role === "tool" ? this.conversation.callAnsweredBy(message) : undefined;
      const echoes =
        message.role === "tool" && message.isError ? call?.sent.arguments.toLowerCase() : undefined;
      this.all.push({ message, index: this.read, tool: call?.sent.name, echoes, lowered: undefined });
    }
    return this.all;
  }

  /** The latest place where a reference stands, in any of the ways in which it may fairly be written. */
  sightingOf(reference: Pick<Reference, "value" | "kind" | "parameter">): Sighting | undefined {
    const value = reference.value.toLowerCase();
    // `order_id: "order_id"` is a placeholder, although any result has such a key.
    if (value === reference.parameter.toLowerCase()) return undefined;
    for (const parts of spellingsOf(value, reference.kind)) {
      const first = this.find(parts[0] as string, value);
      if (first && parts.slice(1).every((part) => this.find(part, value))) return first;
    }
    const { anywhere, byUser } = spokenPatternFor(value, reference.kind);
    for (const witness of this.witnesses().toReversed()) {
      if (witness.echoes?.includes(value)) continue;
      witness.plain ??= plainly(this.textOf(witness));
      for (const test of witness.message.role === "user" ? [...anywhere, ...byUser] : anywhere) {
        const at = test(witness.plain);
        if (at >= 0) return { witness, at };
      }
    }
    return undefined;
  }

  private find(token: string, whole: string): Sighting | undefined {
    const witnesses = this.mayHold(token);
    let inError: Sighting | undefined;
    for (let place = witnesses.length - 1; place >= 0; place--) {
      const witness = witnesses[place] as Witness;
      const at = findToken(this.textOf(witness), token);
      if (at < 0 || witness.echoes?.includes(token) || witness.echoes?.includes(whole)) continue;
      // An error is the source only of what nobody else said: our own feedback repeats the values that it suggests.
      if (witness.echoes === undefined) return { witness, at };
      inError ??= { witness, at };
    }
    return inError;
  }

  private mayHold(token: string): readonly Witness[] {
    const witnesses = this.witnesses();
    const runs = runsIn(token);
    if (this.scans++ < SCANS_BEFORE_INDEX || runs.length === 0) return witnesses;
    for (const witness of witnesses.slice(this.indexed)) {
      const text = this.textOf(witness);
      // In `%20abc` the run may be `20abc` or, after an escape, `abc`.
      const unescaped = text.includes("%") ? runsIn(text.replace(/%[\da-f]{2}/g, " ")) : [];
      for (const run of [...runsIn(text), ...unescaped]) addTo(this.byRun, run, witness);
    }
    this.indexed = witnesses.length;
    return runs
      .map((run) => this.byRun.get(run) ?? [])
      .reduce((few, list) => (list.length < few.length ? list : few));
  }

  private textOf(witness: Witness): string {
    witness.lowered ??= witness.message.text.toLowerCase();
    return witness.lowered;
  }
}

/** The text around a place, on one line. */
export function excerptAt(text: string, at: number, length: number, margin: number): string {
  const [from, to] = [Math.max(0, at - margin), at + length + margin];
  const excerpt = text
    .slice(from, to)
    .replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return `${from > 0 ? "…" : ""}${excerpt}${to < text.length ? "…" : ""}`;
}
