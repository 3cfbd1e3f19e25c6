import { sum } from "../base/collections.ts";
import { FingerprintCounts } from "../base/fingerprint.ts";
import type { LoggedConversation } from "../logs/log.ts";
import { type Earlier, placeAmong } from "./identity.ts";
import { type Taken, takeIn } from "./intake.ts";
import type { Judge, JudgedCall, JudgedConversation } from "./judge.ts";
import type { CallSummary, Insights } from "./schema.ts";
import { summarize } from "./summarize.ts";
import { callSummaryOf, countedFactsOf, Tally } from "./tally.ts";

type Open = Earlier & { counted: JudgedConversation; keys: number[]; characters: number };

/** A conversation stays open for so long, since a copy of its file may carry it on. */
const MOST_OPEN = { conversations: 300, characters: 10_000_000 };
/** Owns the calls of every conversation that is no longer open. Nothing replaces it. */
const CLOSED: Earlier = { calls: 0, messages: 0 };
const MOST_EXAMPLES = 10_000;

/** Judges and counts logs with no database, in bounded memory. It gets the counts that a server gets by importing them. */
export class Analysis {
  private readonly tally = new Tally();
  private readonly examples = new Map<string, CallSummary>();
  private readonly seen = new FingerprintCounts();
  private readonly open = new Set<Open>();
  private readonly openByKey = new Map<number, Open>();
  private characters = 0;

  /** `onCounted` hears of each conversation once, in order, with the calls that no other has. Reading waits for it. */
  constructor(
    private readonly judge: Judge,
    private readonly onCounted?: (counted: JudgedConversation[]) => unknown,
  ) {}

  /** Takes the conversations of one log. */
  async read(log: AsyncIterable<LoggedConversation[]>): Promise<void> {
    for await (const batch of takeIn(log, this.judge)) {
      for (const taken of batch) this.place(taken);
      await this.close(MOST_OPEN);
    }
  }

  async finish(): Promise<Insights> {
    await this.close({ conversations: 0, characters: 0 });
    const insights = summarize(this.tally.counts());
    for (const problem of insights.problems) problem.example = this.examples.get(problem.id);
    return insights;
  }

  private place({ conversation, identity, calls }: Taken): void {
    if (this.seen.add(identity.key) > 0) return;
    const placed = placeAmong(
      identity,
      (key) => this.openByKey.get(key) ?? (this.seen.get(key) ? CLOSED : undefined),
    );
    if (!placed) return;
    for (const replaced of placed.replaces) this.forget(replaced as Open);
    const keys = placed.keys.filter((key) => key !== null);
    const open: Open = {
      counted: { conversation, calls: calls.filter((_, at) => placed.keys[at] !== null) },
      keys,
      calls: keys.length,
      messages: identity.messages,
      characters: sum(conversation.messages.map(({ text }) => text.length)),
    };
    for (const { call } of calls) open.characters += call.arguments.length;
    this.open.add(open);
    this.characters += open.characters;
    for (const key of keys) {
      this.openByKey.set(key, open);
      this.seen.add(key);
    }
  }

  private forget(open: Open): void {
    this.open.delete(open);
    this.characters -= open.characters;
    for (const key of open.keys) this.openByKey.delete(key);
  }

  /** Counts the oldest conversations, until no more than this is open. */
  private async close(most: typeof MOST_OPEN): Promise<void> {
    const closed: JudgedConversation[] = [];
    for (const open of this.open) {
      if (this.open.size <= most.conversations && this.characters <= most.characters) break;
      this.forget(open);
      closed.push(open.counted);
      for (const call of open.counted.calls) this.count(call);
    }
    this.tally.addConversations(closed.length);
    if (closed.length > 0) await this.onCounted?.(closed);
  }

  private count(call: JudgedCall): void {
    this.tally.add(countedFactsOf(call, "import"));
    if (call.problem && !this.examples.has(call.problem) && this.examples.size < MOST_EXAMPLES)
      this.examples.set(call.problem, callSummaryOf(call));
  }
}
