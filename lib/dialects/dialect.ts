import type * as z from "zod";
import type { JsonObject } from "../base/json/value.ts";
import type { Message } from "../conversation/message.ts";
import type { ModelCall } from "../events/model.ts";
import type { Tool } from "../validator/index.ts";
import type { Bytes } from "./event-stream.ts";
import type { Part } from "./streams.ts";
import type { WireRules } from "./wire-rules.ts";

/** A wire format in which an agent asks its model. The proxy knows a format only by this. */
export type Dialect = {
  /** Under a base URL. */
  path: string;
  /** Only what the proxy reads is checked. All else goes upstream as it is. */
  schema: z.ZodType<AgentRequest>;
  /** The messages in a request, as they were sent. */
  historyOf(request: JsonObject): JsonObject[];
  /** The id under which the upstream keeps the earlier messages, if it does. */
  continues?(request: JsonObject): string | undefined;
  /** Where the upstream lists the messages that others have added to those since our last reply, if others can. */
  addedAt?(request: JsonObject, memo: Memo | undefined): { path: string; search: string } | undefined;
  /** If the upstream keeps its replies: which of them a path fetches, and that one as the agent got it. */
  kept?: { idAt(path: string): string | undefined; mend(reply: JsonObject, memo: Memo): JsonObject };
  /** `history` is the request's own, after any that the upstream keeps. */
  read(request: JsonObject, history: JsonObject[]): Asked;
  exchange(request: JsonObject, setting: ExchangeOptions): Exchange;
  /** A whole reply that says this, for the simulated model. */
  replyWith(text: string, model: string): JsonObject;
  errorBody(problem: HttpProblem): JsonObject;
};

export type AgentRequest = JsonObject & { model?: string; stream?: boolean | null };

/** What a request means for the calls in its reply. */
export type Asked = {
  /** With the system prompt. */
  messages: Message[];
  tools: Tool[];
  /** The only tools that the model may call, if the request names any. */
  callable?: string[];
  /** The agent forbade calls or asked for JSON, so markup in the text is only text. */
  wantsText: boolean;
  /** Why the calls could not all be held back and corrected, if they could not. */
  whyUnenforceable?: string;
  /** The client sends all its messages instead, once it hears that the upstream has lost its thread. */
  continuesThread?: boolean;
  /** Why they cannot even be judged. */
  whyUnreadable?: string;
};

export type ExchangeOptions = {
  history: JsonObject[];
  rules: WireRules;
  outlet: Outlet;
  /** Of the reply that this request continues. */
  memo?: Memo;
};

/** Where a guarded reply is written. */
export type Outlet = {
  /** Sends all of a reply that is not streamed. */
  json(body: JsonObject): void;
  /** Adds to a stream of events. The first text begins it. */
  write(text: string): void;
  end(text: string): void;
};

/** One request of an agent's, through every attempt at it, to the one reply that the agent gets. */
export type Exchange = {
  /** What to change in the request, so that the model sees these rejected replies and their answers. */
  edits(corrections: Message[], tools: readonly Tool[]): Edits;
  /** Reads the upstream's reply to the latest attempt. */
  read(reply: Bytes): AsyncIterable<Part>;
  /** Passes on what the guard lets through of it. */
  take(part: Part): void;
  /** Begins another attempt. What has been streamed cannot be taken back. */
  restart(): void;
  finish(conclusion: Conclusion): void;
  /** Ends a stream that has begun, with an event that clients throw. */
  fail(error: JsonObject): void;
  /** What a request that continues this reply will need, under the id that it will name. */
  remember?(isObserved: boolean): { id: string; memo: Memo } | undefined;
};

export type Conclusion = { calls: ModelCall[]; finishReason: string | undefined; usage: unknown };

/** Changes to a request: members to set, and `messages` to add after its own. */
export type Edits = { set?: JsonObject; messages?: readonly unknown[] };

/** A reply that the upstream keeps. `output` is what the agent got of it, and `mend` says how the two differ. */
export type Memo = { output: JsonObject[]; mend?: JsonObject; lastItemId?: string };

export type HttpProblem = { status: number; code: string; message: string };

/** Stands in a history for earlier messages that only the upstream has. */
export const UNSEEN = { type: "item_reference" };
