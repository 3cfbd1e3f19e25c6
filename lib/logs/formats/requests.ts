import { sum } from "../../base/collections.ts";
import { type JsonObject, objectOr } from "../../base/json/value.ts";
import type { LogContext, Place } from "../format.ts";
import { Joiner } from "../join.ts";
import { firstOf, HISTORIES, nameIn } from "../keys.ts";
import { isLoggedMessage } from "../messages.ts";
import { createSharedSize, sizeOf, Window } from "../window.ts";
import { BodyReader, type Draft, emptyDraft } from "./bodies.ts";
import { CUT_IN_PARTS, MOST_CONVERSATION_SIZE } from "./sessions.ts";

/** A batch's results, and loggers that write a response on a line of its own, name the request by one of these. */
const REQUEST_IDS = ["custom_id", "request_id", "requestId", "recordId"];
const MOST_WAITING_SIZE = 8_000_000;

/** Reads request bodies with or without their responses, and bare messages. It takes what no other format knows. */
export class RequestLog {
  private readonly joiner: Joiner;
  private readonly bodies: BodyReader;
  private readonly sharedSize = createSharedSize();
  /** Requests and responses whose other half may follow. */
  private readonly waiting = new Window<Draft>((drafts) => {
    for (const draft of drafts) this.finish(draft);
  }, MOST_WAITING_SIZE);
  /** The size of the records that have gone into the current draft. */
  private size = 0;
  private isFileStart = true;

  constructor(log: LogContext) {
    this.joiner = new Joiner(log.emit);
    this.bodies = new BodyReader(log, (exchange) => this.joiner.add(exchange), log.notes.format);
  }

  /** Whether the record holds any part of a conversation. */
  add(record: JsonObject | unknown[], { size }: Place): boolean {
    const { bodies } = this;
    const holder = objectOr(record);
    if (this.isFileStart && !carriesOn(holder, bodies.draft)) this.separate();
    this.isFileStart = false;
    const { finds, draft } = bodies;
    const requestId = nameIn(firstOf(holder, REQUEST_IDS));
    if (requestId) this.addPaired(holder, requestId, size);
    else {
      const isResponse =
        !HISTORIES.some((key) => holder[key]) && (holder.choices ?? holder.response ?? holder.output);
      const isAnswered = draft.reply.at(-1)?.role === "assistant" && !draft.stream;
      if (isResponse && isAnswered) bodies.finish();
      // Bare messages may go on for ever. They are cut where no call waits for its result.
      const isBetweenCalls =
        isLoggedMessage(record) && (draft.reply.at(-1) ?? draft.request.at(-1))?.role !== "assistant";
      if (
        this.size > MOST_CONVERSATION_SIZE * (isBetweenCalls && holder.role !== "tool" ? 1 : 2) &&
        !holder.messages
      ) {
        bodies.finish();
        if (isLoggedMessage(record)) bodies.draft.outOfSight = CUT_IN_PARTS;
      }
      bodies.visit(record, false);
      this.size = (bodies.draft === draft ? this.size : 0) + (bodies.finds > finds ? size : 0);
    }
    return bodies.finds > finds;
  }

  nextFile(): void {
    this.isFileStart = true;
  }

  /** What follows belongs to no earlier request. */
  separate(): void {
    this.bodies.finish();
    this.size = 0;
  }

  end(): void {
    this.bodies.finish();
    this.waiting.end();
    this.joiner.end();
  }

  private addPaired(record: JsonObject, requestId: string, size: number): void {
    const { bodies, waiting } = this;
    const current = bodies.draft;
    const known = waiting.get(requestId);
    bodies.draft = known ?? { ...emptyDraft(), isPaired: true };
    const [before, earlierSize] = [bodies.finds, waiting.drop(requestId)];
    try {
      bodies.visit(record, false);
    } finally {
      const { draft } = bodies;
      const { request, reply, stream, tools } = draft;
      if (request.length > 0 && reply.length > 0) bodies.finish();
      else if (known || bodies.finds > before) {
        draft.isPaired = true;
        const held = stream
          ? earlierSize + size
          : Math.max(earlierSize, sum([...request, ...reply].map(sizeOf)));
        waiting.hold(
          requestId,
          draft,
          held + this.sharedSize(tools) + JSON.stringify(draft.system ?? "").length,
        );
      }
      bodies.draft = current;
    }
  }

  private finish(draft: Draft): void {
    const current = this.bodies.draft;
    this.bodies.draft = draft;
    this.bodies.finish();
    this.bodies.draft = current;
  }
}

/** A file may begin with the response to the last request of another. Bare messages are mostly a file for each chat. */
function carriesOn(first: JsonObject, { request, reply, stream }: Draft): boolean {
  const isAnswer = !isLoggedMessage(first) || first.role === "assistant" || first.role === "tool";
  return isAnswer && (request.length + reply.length > 0 || stream !== undefined);
}
