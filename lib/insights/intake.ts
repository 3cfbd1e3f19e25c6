import type { LoggedConversation, LogNotes } from "../logs/log.ts";
import { type Sampled, withCalledNames } from "./called-names.ts";
import { createIdentifier, type Identity } from "./identity.ts";
import type { Judge, JudgedCall } from "./judge.ts";

export type Taken = { conversation: Sampled; identity: Identity; calls: JudgedCall[] };

/** A validator keeps only so many messages prepared. */
const MOST_MESSAGES = 4_000;

/** Identifies and judges the conversations of one log, a batch at a time. */
export async function* takeIn(
  batches: AsyncIterable<LoggedConversation[]>,
  judge: Judge,
): AsyncIterable<Taken[]> {
  const identify = createIdentifier();
  for await (const batch of withCalledNames(batches)) {
    for (const group of preparable(batch)) {
      await judge.prepare(group);
      yield group.map((each) => ({ conversation: each, identity: identify(each), calls: judge.judge(each) }));
    }
  }
}

/** Conversations in groups that can be prepared at once. */
export function* preparable<Each extends LoggedConversation>(
  conversations: readonly Each[],
): Generator<Each[]> {
  let [from, messages] = [0, 0];
  for (const [at, { messages: own }] of conversations.entries()) {
    messages += own.length;
    if (messages <= MOST_MESSAGES || at === from) continue;
    yield conversations.slice(from, at);
    [from, messages] = [at, own.length];
  }
  if (from < conversations.length) yield conversations.slice(from);
}

const MOST_LISTED = 20;

/** Keeps what a reader notes of a file, within bounds. */
export class NoteTaker implements LogNotes {
  readonly formats: string[] = [];
  readonly warnings: string[] = [];
  readonly skippedLines: { line: number; reason: string }[] = [];
  skipped = 0;
  refusal?: string;

  format(name: string): void {
    this.formats.push(name);
  }

  skip(line: number, reason: string): void {
    if (++this.skipped <= MOST_LISTED) this.skippedLines.push({ line, reason });
  }

  warn(message: string): void {
    if (this.warnings.length < MOST_LISTED) this.warnings.push(message);
  }

  refuse(reason: string): void {
    this.refusal = reason;
  }
}
