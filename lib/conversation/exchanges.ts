import { type Entry, type ToolResult, type TranscriptCall, userWordsIn } from "./read.ts";

export type AnsweredCall = TranscriptCall & { result?: ToolResult };
export type TranscriptReply = { text: string; reasoning: string; calls: AnsweredCall[] };

/** A message of the user's, and all that the agent did about it. */
export type Exchange = {
  /** For showing: it joins messages that follow one another, and names their attachments. */
  prompt: string;
  /** For classifying: the words of each of those messages. */
  messages: string[];
  replies: TranscriptReply[];
};

const NO_PROMPT = "(The transcript starts after the user's message.)";

/** Unlike `join`, this does not copy the first text each time. */
const joined = (first: string, second: string): string =>
  first && second ? `${first}\n\n${second}` : first || second;

/** Groups a conversation's entries, and gives each call its result. */
export class Exchanges {
  readonly all: Exchange[] = [];
  system = "";
  private open: TranscriptReply | undefined;
  private readonly calls: AnsweredCall[] = [];

  /** Takes one message, and gives the results in it that answer no call. */
  add(entries: readonly Entry[]): ToolResult[] {
    const strays: ToolResult[] = [];
    const hasCalls = entries.some(({ kind }) => kind === "call");
    for (const entry of entries) {
      if (entry.kind === "system") this.system = joined(this.system, entry.text);
      else if (entry.kind === "user" || entry.kind === "attachment") this.say(entry.text);
      else if (entry.kind === "boundary") this.open = undefined;
      else if (entry.kind === "call") {
        const call = { ...entry.call };
        this.reply().calls.push(call);
        this.calls.push(call);
      } else if (entry.kind === "result") {
        if (!this.answer(entry.result)) strays.push(entry.result);
        // In a UI message, results stand between calls that were made together.
        if (!hasCalls) this.open = undefined;
      } else if (entry.text !== "") {
        if (this.open?.calls.some(({ result }) => result)) this.open = undefined;
        const reply = this.reply();
        reply[entry.kind] = joined(reply[entry.kind], entry.text);
      }
    }
    if (this.open?.calls.some(({ result }) => result)) this.open = undefined;
    const words = userWordsIn(entries);
    if (words !== undefined) this.all.at(-1)?.messages.push(words);
    return strays;
  }

  private say(text: string): void {
    const last = this.all.at(-1);
    if (last?.replies.length === 0) last.prompt = joined(last.prompt, text);
    else this.all.push({ prompt: text, messages: [], replies: [] });
    this.open = undefined;
  }

  private reply(): TranscriptReply {
    if (this.open) return this.open;
    if (this.all.length === 0) this.say(NO_PROMPT);
    this.open = { text: "", reasoning: "", calls: [] };
    this.all.at(-1)?.replies.push(this.open);
    return this.open;
  }

  /** Servers reuse ids or give none, so the latest reply is tried first, and its calls in order. */
  private answer(result: ToolResult): boolean {
    const fits = ({ id, name, result: had }: AnsweredCall): boolean =>
      !had && (id && result.id ? id === result.id : name === (result.name ?? name));
    const call = this.all.at(-1)?.replies.at(-1)?.calls.find(fits) ?? this.calls.findLast(fits);
    if (call) call.result = result;
    return call !== undefined;
  }
}
