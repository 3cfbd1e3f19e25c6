import type { Message } from "../conversation/message.ts";
import { cutOff, explain, type FailedReply, type Redact } from "../dialects/failure.ts";
import { isBound } from "../dialects/signatures.ts";
import type { Part } from "../dialects/streams.ts";
import type { Finish } from "../dialects/usage.ts";
import type { Tool } from "../validator/schema.ts";
import { withCaughtCalls } from "./caught-calls.ts";
import { liftCalls } from "./leaks/lift.ts";
import { type Answer, Reply } from "./reply.ts";

/** Closes a block that a provider may want back. */
type BlockEnd = {
  part: Extract<Part, { type: "text-end" | "reasoning-end" }>;
  /** It is Claude's thinking, which is good only after what it followed. */
  isBound: boolean;
};

export type Read =
  | (Answer & {
      finish: Finish;
      /** They wait for the verdicts. */
      ends: BlockEnd[];
      thinksAfter: Reply["thinksAfter"];
      /** The error in which the server reported a call that it refused. */
      cause?: unknown;
    })
  | (FailedReply & { cause?: unknown });

type Reading = {
  /** What the model was sent. */
  messages: Message[];
  /** The tools whose calls are looked for in the text. */
  tools: readonly Tool[];
  /** With no tool on offer, a server's complaint about a call stays an error. */
  offersTools: boolean;
  origin: string;
  redact?: Redact;
  /** Takes a reply without calls however it ended, for an agent that judges that itself. */
  acceptsAnyEnd?: boolean;
  /** Gets every part but the calls, which have yet to be checked, and the finish. */
  pass(part: Part): void;
};

/** Reads one reply of the model's to its end. */
export async function readReply(
  parts: AsyncIterable<Part>,
  { messages, tools, offersTools, origin, redact, acceptsAnyEnd, pass }: Reading,
): Promise<Read> {
  const reply = new Reply(origin);
  const providerCalls = new Set<string>();
  /** The open blocks that have provider data, and whether each is bound. */
  const markedBlocks = new Map<string, boolean>();
  const ends: BlockEnd[] = [];
  let hasCalls = false;
  let cause: unknown;
  const lifted = liftCalls(parts, { messages, tools }, "native");
  const keepCause = (error: unknown): void => {
    cause = error;
  };

  for await (const part of offersTools ? withCaughtCalls(lifted, keepCause, redact) : lifted) {
    reply.add(part);
    switch (part.type) {
      case "error":
        return { ...explain(part.error, redact), cause: part.error };
      case "finish": {
        const isStrict = hasCalls || !acceptsAnyEnd;
        const answer = reply.finish(isStrict ? part : { ...part, finishReason: CLEAN_END }, messages);
        if (!answer.ok) return answer;
        return {
          ...answer,
          finishReason: isStrict ? answer.finishReason : part.finishReason.unified,
          finish: part,
          ends,
          thinksAfter: (what) => reply.thinksAfter(what),
          cause,
        };
      }
      case "tool-call":
        if (part.providerExecuted) pass(part);
        else hasCalls = true;
        break;
      case "tool-input-start":
      case "tool-input-delta":
      case "tool-input-end":
        if (part.type === "tool-input-start" && part.providerExecuted) providerCalls.add(part.id);
        if (providerCalls.has(part.id)) pass(part);
        break;
      case "text-end":
      case "reasoning-end": {
        const end = { part, isBound: markedBlocks.get(blockOf(part)) || isBound(part.providerMetadata) };
        if (markedBlocks.delete(blockOf(part)) || part.providerMetadata) ends.push(end);
        else pass(part);
        break;
      }
      case "text-start":
      case "reasoning-start":
      case "text-delta":
      case "reasoning-delta": {
        // An id can be used again only once its block has ended.
        const open = ends.findIndex((end) => blockOf(end.part) === blockOf(part));
        if (open >= 0) for (const end of ends.splice(open, 1)) pass(end.part);
        if (part.providerMetadata)
          markedBlocks.set(blockOf(part), markedBlocks.get(blockOf(part)) || isBound(part.providerMetadata));
        pass(part);
        break;
      }
      default:
        pass(part);
    }
  }
  return cutOff();
}

const CLEAN_END: Finish["finishReason"] = { unified: "stop", raw: undefined };

const blockOf = ({ type, id }: { type: string; id: string }): string => `${type.split("-")[0]} ${id}`;
