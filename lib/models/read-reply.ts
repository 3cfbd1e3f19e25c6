import type { Message } from "../conversation/message.ts";
import { cutOff, explain, type Failure, type Redact } from "../dialects/failure.ts";
import type { Part } from "../dialects/streams.ts";
import type { Tool } from "../validator/schema.ts";
import { liftCalls } from "./leaks/lift.ts";
import { type Answer, Reply } from "./reply.ts";

export type Finish = Extract<Part, { type: "finish" }>;
export type BlockEnd = Extract<Part, { type: "text-end" | "reasoning-end" }>;

export type Read =
  /** `ends` close the blocks that a provider may want back with the calls. They wait for the verdicts. */
  (Answer & { finish: Finish; ends: BlockEnd[] }) | (Failure & { cause?: unknown });

type Reading = {
  /** What the model was sent. */
  messages: Message[];
  /** The tools on offer. With none, no call is looked for in the text. */
  tools: readonly Tool[];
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
  { messages, tools, origin, redact, acceptsAnyEnd, pass }: Reading,
): Promise<Read> {
  const reply = new Reply(origin);
  const providerCalls = new Set<string>();
  const markedBlocks = new Set<string>();
  const ends: BlockEnd[] = [];
  let hasCalls = false;

  for await (const part of liftCalls(parts, { messages, tools }, "native")) {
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
      case "reasoning-end":
        if (markedBlocks.delete(blockOf(part)) || part.providerMetadata) ends.push(part);
        else pass(part);
        break;
      case "text-start":
      case "reasoning-start":
      case "text-delta":
      case "reasoning-delta": {
        // An id can be used again only once its block has ended.
        const open = ends.findIndex((end) => blockOf(end) === blockOf(part));
        if (open >= 0) ends.splice(open, 1).forEach(pass);
        if (part.providerMetadata) markedBlocks.add(blockOf(part));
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
