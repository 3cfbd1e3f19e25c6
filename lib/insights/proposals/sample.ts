import { sum } from "../../base/collections.ts";
import { seededRandom } from "../../base/random.ts";
import { callsOf, type Message } from "../../conversation/message.ts";
import type { KeptConversation } from "../calls.ts";

/** In characters, for all conversations and for one. A message counts for 500 more than its text. */
export const SAMPLE_SIZE = { all: 40_000_000, each: 500_000 };
const MESSAGE_OVERHEAD = 500;
const DRAWS = 2 ** 32;

type Drawn = { conversation: KeptConversation; draw: number; size: number };

/** An even sample of a stream's conversations, in bounded memory. The same stream gives the same sample. */
export class Sample {
  private readonly random = seededRandom("sample");
  /** A conversation is kept while its draw is below this. */
  private cutoff = DRAWS;
  private kept: Drawn[] = [];
  private size = 0;
  private readonly toolLists = new Set<unknown>();

  add(whole: KeptConversation): void {
    const draw = this.random.below(DRAWS);
    if (draw >= this.cutoff) return;
    const { conversation, size } = openingOf(whole);
    if (!conversation.messages.some((message) => callsOf(message).length > 0)) return;
    this.keep({ conversation, draw, size });
    while (this.size > SAMPLE_SIZE.all) this.thin();
  }

  get conversations(): KeptConversation[] {
    return this.kept.map(({ conversation }) => conversation);
  }

  /** A list of tools counts once, however many conversations share it. */
  private keep(drawn: Drawn): void {
    this.kept.push(drawn);
    this.size += drawn.size;
    for (const { tools } of [drawn.conversation, ...drawn.conversation.messages]) {
      if (!tools || this.toolLists.has(tools)) continue;
      this.toolLists.add(tools);
      // Parsed and compiled, a schema takes many times the room of its text.
      this.size += Math.min(10 * JSON.stringify(tools).length, SAMPLE_SIZE.all / 4);
    }
  }

  private thin(): void {
    this.cutoff *= 0.8;
    const staying = this.kept.filter(({ draw }) => draw < this.cutoff);
    [this.kept, this.size] = [[], 0];
    this.toolLists.clear();
    for (const drawn of staying) this.keep(drawn);
  }
}

/** A long conversation's start is a conversation too, and leaves room for others. */
function openingOf(whole: KeptConversation): Omit<Drawn, "draw"> {
  let size = 0;
  const end = whole.messages.findIndex((message) => {
    const next = size + sizeOf(message);
    if (next <= SAMPLE_SIZE.each) size = next;
    return next > SAMPLE_SIZE.each;
  });
  return { conversation: end < 0 ? whole : { ...whole, messages: whole.messages.slice(0, end) }, size };
}

function sizeOf(message: Message): number {
  // A result that came as data is held as text too.
  if (message.role !== "assistant")
    return MESSAGE_OVERHEAD + message.text.length * ("value" in message && message.value ? 3 : 1);
  const { text, calls, reasoning = [] } = message;
  const ofCalls = sum(calls.map((call) => MESSAGE_OVERHEAD + call.arguments.length));
  return text.length + (ofCalls || MESSAGE_OVERHEAD) + JSON.stringify(reasoning).length;
}
