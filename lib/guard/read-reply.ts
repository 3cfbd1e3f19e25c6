import { cutOff, explain, type Redact } from "../dialects/failure.ts";
import type { Part } from "../dialects/streams.ts";
import type { ModelError, Turn } from "../events/model.ts";
import { liftCalls } from "../models/leaks/lift.ts";
import { buildPrompt } from "../models/prompt.ts";
import { type Answer, Reply } from "../models/reply.ts";
import type { Tool } from "../validator/index.ts";

export type Finish = Extract<Part, { type: "finish" }>;
export type BlockEnd = Extract<Part, { type: "text-end" | "reasoning-end" }>;

export type Read =
  /** `ends` close the blocks that a provider may want back with the calls. They wait for the verdicts. */
  (Answer & { finish: Finish; ends: BlockEnd[] }) | { ok: false; error: ModelError; cause?: unknown };

type Reading = {
  system: string;
  turns: Turn[];
  /** With none, no call is looked for in the text. */
  tools: Tool[];
  origin: string;
  redact?: Redact;
  /** Gets every part but the agent's calls, which have yet to be checked, and the finish. */
  pass(part: Part): void;
};

/** Reads one reply of the model's to its end. */
export async function readReply(
  parts: AsyncIterable<Part>,
  { system, turns, tools, origin, redact, pass }: Reading,
): Promise<Read> {
  const reply = new Reply(origin);
  const providerCalls = new Set<string>();
  const markedBlocks = new Set<string>();
  const ends: BlockEnd[] = [];
  let hasCalls = false;

  for await (const part of liftCalls(orError(parts), buildPrompt({ system, turns, tools }), "native")) {
    reply.add(part);
    switch (part.type) {
      case "error":
        return { ...explain(part.error, redact), cause: part.error };
      case "finish": {
        // Without a call there is nothing to guard against, so an odd ending is the agent's to judge.
        const answer = reply.finish(hasCalls ? part : { ...part, finishReason: CLEAN_END }, turns);
        if (!answer.ok) return answer;
        return {
          ...answer,
          finishReason: hasCalls ? answer.finishReason : part.finishReason.unified,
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

async function* orError(parts: AsyncIterable<Part>): AsyncGenerator<Part> {
  try {
    yield* parts;
  } catch (error) {
    yield { type: "error", error };
  }
}

const CLEAN_END: Finish["finishReason"] = { unified: "stop", raw: undefined };

const blockOf = ({ type, id }: { type: string; id: string }): string => `${type.split("-")[0]} ${id}`;
