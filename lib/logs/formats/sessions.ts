import { isJsonObject } from "../../base/json/value.ts";
import { type AssistantMessage, callsOf, type Message } from "../../conversation/message.ts";
import { resultsIn } from "../../conversation/pairing.ts";
import { SUMMARIZED } from "../../conversation/sight.ts";
import type { LogContext } from "../format.ts";
import type { Circumstances, LoggedMessage } from "../log.ts";
import { OVERHEAD, sizeOf, Window } from "../window.ts";

/** In characters. A conversation that grows past it line by line is read in parts. */
export const MOST_CONVERSATION_SIZE = 12_000_000;
export const CUT_IN_PARTS = "the conversation is so long that it was read in parts";

export type Session = {
  id: string | undefined;
  messages: LoggedMessage[];
  size: number;
  outOfSight: string | undefined;
  /** The ids of its lines, and its replies by theirs. */
  lines: Set<string>;
  replies: Map<string, AssistantMessage>;
  /** The tool definitions that the file gives, by name. They may be only some of the agent's. */
  definitions: Map<string, unknown>;
};

/** What a line says of its messages. Lines with the same `replyId` are pieces of one reply. */
export type Line = Pick<Circumstances, "at" | "model"> & {
  lineId?: string;
  replyId?: string;
  /** It stands for earlier messages. A file usually holds those too, unless it begins here. */
  isSummary?: boolean;
};

export type SessionKind = {
  outOfSight?: string;
  /** How the agent answers a call of a tool that it lacks. Any other tool exists, whether it is defined or not. */
  noSuchTool?: RegExp;
};

/** Gathers conversations that are logged message by message, without repeating their history. */
export class Sessions {
  private readonly window = new Window<Session>((sessions) => {
    for (const session of sessions) this.emit(session);
  }, 2 * MOST_CONVERSATION_SIZE);

  constructor(
    private readonly log: LogContext,
    private readonly kind: SessionKind = {},
  ) {}

  add(
    id: string | undefined,
    messages: readonly Message[],
    { at, model, lineId, replyId, isSummary }: Line,
  ): void {
    const session = this.sessionOf(id);
    if (lineId && session.lines.has(lineId)) return;
    if (lineId) session.lines.add(lineId);
    if (isSummary && !session.messages.some(({ role }) => role === "assistant"))
      session.outOfSight = SUMMARIZED;
    let growth = OVERHEAD;
    for (const message of messages) {
      const last = session.messages.at(-1);
      const begun = replyId ? session.replies.get(replyId) : last?.role === "assistant" && last;
      growth += sizeOf(message);
      if (message.role === "assistant" && begun) {
        extend(begun, message);
        continue;
      }
      if (session.size > MOST_CONVERSATION_SIZE && message.role !== "tool") this.cut(session);
      const logged = Object.assign(message, message.role === "assistant" ? { at, model } : { at });
      session.messages.push(logged);
      if (replyId && logged.role === "assistant") session.replies.set(replyId, logged);
    }
    session.size += growth;
    this.window.hold(id, session, growth);
  }

  /** Notes tools that the agent offers. An entry that is only a name replaces no definition. */
  define(id: string | undefined, definitions: readonly unknown[]): void {
    const session = this.sessionOf(id);
    let growth = 0;
    for (const each of definitions) {
      const name = isJsonObject(each) ? each.name : each;
      if (typeof name !== "string") continue;
      const isNew = typeof session.definitions.get(name) !== "object";
      if (isNew) growth += OVERHEAD + 2 * JSON.stringify(each).length;
      if (isNew || name !== each) session.definitions.set(name, each);
    }
    this.window.hold(id, session, growth);
  }

  end(): void {
    this.window.end();
  }

  private sessionOf(id: string | undefined): Session {
    const { outOfSight } = this.kind;
    const known = this.window.get(id);
    return (
      known ?? {
        id,
        messages: [],
        size: 0,
        outOfSight,
        lines: new Set(),
        replies: new Map(),
        definitions: new Map(),
      }
    );
  }

  private cut(session: Session): void {
    this.emit(session);
    this.window.drop(session.id);
    Object.assign(session, {
      messages: [],
      size: 0,
      outOfSight: CUT_IN_PARTS,
      lines: new Set(),
      replies: new Map(),
    });
  }

  private emit({ id, messages, outOfSight, definitions }: Session): void {
    if (!messages.some(({ role }) => role !== "system")) return;
    const model = messages.find((message) => message.model)?.model;
    const at = messages.find((message) => message.at)?.at;
    this.log.emit({ id, at, model, tools: this.toolsOf(messages, definitions), messages, outOfSight });
  }

  private toolsOf(messages: Message[], definitions: Session["definitions"]): Circumstances["tools"] {
    if (![...definitions.values()].some(isJsonObject)) return undefined;
    const results = resultsIn(messages);
    const unlisted = messages
      .flatMap(callsOf)
      .filter(
        (call) =>
          /^\S+$/.test(call.name) &&
          !definitions.has(call.name) &&
          !this.kind.noSuchTool?.test(results.get(call)?.text ?? ""),
      );
    const names = [...new Set(unlisted.map(({ name }) => name))].sort();
    return this.log.tools.read([...definitions.values(), ...names], this.log.messages.lineOf);
  }
}

function extend(reply: AssistantMessage, piece: AssistantMessage): void {
  // A line may give the whole reply so far again.
  if (piece.text !== reply.text)
    reply.text = reply.text && piece.text ? `${reply.text}\n\n${piece.text}` : reply.text || piece.text;
  for (const thought of piece.reasoning ?? []) reply.reasoning?.push(thought);
  const recent = new Set(reply.calls.slice(-100).map(({ id }) => id));
  for (const call of piece.calls) if (!call.id || !recent.has(call.id)) reply.calls.push(call);
}

/** An agent sends its reminders and summaries in the user's name. They are no request of the user's. */
export function asContext(messages: Message[], isContext: (text: string) => boolean): Message[] {
  return messages.map((each) =>
    each.role === "user" && isContext(each.text) ? { ...each, role: "system" } : each,
  );
}
