import { EarlierCall } from "./earlier-call.ts";
import { leansOnEarlier } from "./follow-up.ts";
import { callsOf, type Message, type ToolCall, type ToolResult } from "./message.ts";
import { Pairing } from "./pairing.ts";
import { whyMessagesAreMissing, whyOutOfSight } from "./sight.ts";

/** The intent rule that a message matches by itself, if any, or why that could not be told. */
export type OwnIntent = { name?: string; problem?: string };

/** What only a workspace can say about the messages of a conversation. */
export type Interpreter = {
  /** The catalog's name for a tool that the model called by this one. */
  toolNamed(name: string): string;
  intentOf(text: string): OwnIntent;
  /** Whether a text is what the validator says to a model. Some loops send it in the user's name. */
  isFeedback(text: string): boolean;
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
  /** Every call so far, whatever became of it. */
  readonly calls: EarlierCall[] = [];
  /** Whether a user or the system has said anything. Without that, this is only a list of calls. */
  hasPrompt = false;
  /** Whether the messages are a log's, so that a verdict stops nothing. */
  isLogged = false;
  private readonly records = new Map<ToolCall | ToolResult, EarlierCall>();
  private hidden: string | undefined;
  private inspected = 0;
  private gap: string | undefined;
  private inspectedForGap = 0;
  /** Where the calls of the latest reply begin. */
  private replyStart = 0;
  private readonly pairing = new Pairing();
  private objective: string | undefined;
  /** The user's earlier messages that the objective leans on, and that are yet to be classified, oldest first. */
  private unclassified: string[] = [];
  /** The intent that was in force before those. */
  private previousIntent: string | undefined;
  /** The user's messages that have not been told from follow-ups yet, each with the one before and its reply. */
  private readonly newTurns: { before: string; reply: string; text: string }[] = [];
  /** The latest words of the assistant since the objective. */
  private lastReply = "";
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
    if (message.role === "tool") this.addResult({ ...message, isError: this.interpreter.isError(message) });
    else this.addSpoken(message);
  }

  private addResult(answer: ToolResult): void {
    const call = this.pairing.callOf(answer);
    const record = call && this.records.get(call);
    this.messages.push(answer);
    if (!record) {
      this.loseSight("earlier messages are missing", { hidesMessages: true });
      return;
    }
    record.answer = answer;
    this.records.set(answer, record);
    // The verdict that the call would have had plays no part: the tool has run.
    if (!answer.isError) this.noteSuccess(record.name);
  }

  private addSpoken(message: Message): void {
    // Some formats give each call of a reply a message of its own.
    if (message.role !== "assistant" || this.messages.at(-1)?.role !== "assistant")
      this.replyStart = this.calls.length;
    this.hasPrompt ||= message.role === "user" || (message.role === "system" && message.text !== "");
    const calls = callsOf(message);
    if (calls.length > 0) this.pairing.expect(calls);
    for (const call of calls) {
      const record = new EarlierCall(this.interpreter.toolNamed(call.name), call);
      this.records.set(call, record);
      this.calls.push(record);
    }
    if (message.role === "assistant") this.lastReply = message.text || this.lastReply;
    if (message.role === "user") this.takeObjective(message.text);
    this.messages.push(message);
  }

  private takeObjective(text: string): void {
    if (this.objective !== undefined)
      this.newTurns.push({ before: this.objective, reply: this.lastReply, text });
    this.objective = text;
    this.lastReply = "";
  }

  /**
   * Only a follow-up has a previous intent, so the turns are read from the latest back to a request of its own. The
   * intent that `earlier` gives holds for the first message, whatever it is.
   */
  private readNewTurns(): void {
    const turns = this.newTurns.splice(0);
    const own = turns.findLastIndex(
      ({ text, reply }) => !leansOnEarlier(text, reply) && !this.interpreter.isFeedback(text),
    );
    if (own >= 0) [this.unclassified, this.previousIntent] = [[], undefined];
    for (const { before } of turns.slice(own + 1)) this.unclassified.push(before);
  }

  /** The context of a call that comes next. */
  context(): Standing & { succeeded: string[]; conversation: Conversation; previousIntentProblem?: string } {
    const problem = this.classifyEarlier();
    return {
      objective: this.objective,
      ...(problem ? { previousIntentProblem: problem } : { previousIntent: this.previousIntent }),
      succeeded: [...this.succeededEarlier, ...this.recent],
      conversation: this,
    };
  }

  /** The earlier messages that `context` has yet to classify, the latest first. Only the first with an intent matters. */
  leanedOn(): string[] {
    this.readNewTurns();
    return this.unclassified.toReversed();
  }

  /** Brings `previousIntent` up to date, or says why that cannot be done yet. */
  private classifyEarlier(): string | undefined {
    this.readNewTurns();
    for (; this.unclassified.length > 0; this.unclassified.pop()) {
      const { name, problem } = this.interpreter.intentOf(this.unclassified.at(-1) as string);
      if (problem) return problem;
      if (name === undefined) continue;
      this.previousIntent = name;
      this.unclassified = [];
    }
    return undefined;
  }

  /** The calls before this one. A loop often adds the model's reply to its messages before it judges the calls in it. */
  callsBefore(call: { name: string; arguments?: unknown }): readonly EarlierCall[] {
    const own = this.calls.slice(this.replyStart).findIndex((each) => !each.answer && each.is(call));
    return own < 0 ? this.calls : this.calls.slice(0, this.replyStart + own);
  }

  callAnsweredBy(result: ToolResult): EarlierCall | undefined {
    return this.records.get(result);
  }

  /** Notes that the model has seen more than these messages hold. */
  loseSight(why: string, { hidesMessages = false } = {}): void {
    this.hidden ??= why;
    if (hidesMessages) this.gap ??= why;
  }

  /**
   * Why a log may lack calls that were made before this point, if it may. Where a verdict is enforced there is no such
   * excuse, since anybody could write a summary to get past a prerequisite.
   */
  whyCallsMayBeMissing(): string | undefined {
    if (!this.isLogged) return undefined;
    for (; !this.gap && this.inspectedForGap < this.messages.length; this.inspectedForGap++)
      this.gap = whyMessagesAreMissing(this.messages[this.inspectedForGap] as Message);
    return this.gap;
  }

  /** Why the model may know values that stand in no message here, if it may. */
  whyOutOfSight(): string | undefined {
    for (; !this.hidden && this.inspected < this.messages.length; this.inspected++)
      this.hidden = whyOutOfSight(this.messages[this.inspected] as Message);
    return this.hidden;
  }

  private noteSuccess(name: string): void {
    if (this.recent.push(name) > RECENT_CALLS) this.succeededEarlier.add(this.recent.shift() as string);
  }
}
