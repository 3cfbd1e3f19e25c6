import { callsOf, type Message, type ToolResult } from "./message.ts";
import { Pairing } from "./pairing.ts";

/** What only a workspace can say about the messages of a conversation. */
export type Interpreter = {
  /** The catalog's name for a tool that the model called by this one. */
  toolNamed(name: string): string;
  /** The intent rule that a user's message matches. */
  intentOf(text: string): string | undefined;
  isError(result: Omit<ToolResult, "role" | "callId">): boolean;
};

/** What a conversation means for the next call. */
export type Standing = { objective?: string; previousIntent?: string; succeeded?: string[] };

/** How many of the latest successes are listed one by one. A tool that succeeded before them is listed once. */
export const RECENT_CALLS = 20;

/** The conversation so far. Everything that judges a call takes its context from here. */
export class Conversation {
  /** Each result among them says whether it is an error. */
  readonly messages: Message[] = [];
  private readonly pairing = new Pairing();
  private objective: string | undefined;
  private previousIntent: string | undefined;
  /** The user's earlier messages that have not been classified yet. Only the last one with an intent matters. */
  private unclassified: string[] = [];
  private readonly recent: string[] = [];
  private readonly succeededEarlier = new Set<string>();

  /** `earlier` stands for whatever came before the first message. */
  constructor(
    private readonly interpreter: Interpreter,
    messages: readonly Message[] = [],
    earlier: Standing = {},
  ) {
    this.objective = earlier.objective;
    this.previousIntent = earlier.previousIntent;
    for (const name of earlier.succeeded ?? []) this.noteSuccess(name);
    for (const message of messages) this.add(message);
  }

  add(message: Message): void {
    if (message.role === "tool") {
      const isError = this.interpreter.isError(message);
      const call = this.pairing.callOf(message);
      // The verdict that the call would have had plays no part: the tool has run.
      if (call && !isError) this.noteSuccess(this.interpreter.toolNamed(call.name));
      this.messages.push({ ...message, isError });
      return;
    }
    if (message.role === "user") {
      if (this.objective !== undefined) this.unclassified.push(this.objective);
      this.objective = message.text;
    }
    this.pairing.expect(callsOf(message));
    this.messages.push(message);
  }

  /** The context of a call that comes next. */
  context(): Standing & { succeeded: string[] } {
    const { intentOf } = this.interpreter;
    const ruled = this.unclassified.findLast(intentOf);
    if (ruled !== undefined) this.previousIntent = intentOf(ruled);
    this.unclassified = [];
    const { objective, previousIntent } = this;
    return { objective, previousIntent, succeeded: [...this.succeededEarlier, ...this.recent] };
  }

  private noteSuccess(name: string): void {
    if (this.recent.push(name) > RECENT_CALLS) this.succeededEarlier.add(this.recent.shift() as string);
  }
}
