import type { Part } from "../dialects/streams.ts";
import { untilStop } from "./stops.ts";

const [OPENING, CLOSING] = ["<tool_response>", "</tool_response>"];

/**
 * Takes the text protocol's result tags out of a reply. A small model may wrap its answer to a result in the tags
 * that the result came in, and those are dropped. A later opening tag begins a made-up result, and ends the text.
 */
export async function* withoutResultTags(parts: AsyncIterable<Part>): AsyncGenerator<Part> {
  let place: "start" | "wrapped" | "plain" | "ended" = "start";
  let held = "";
  let id = "";

  function take(): string {
    if (place === "ended") return "";
    if (place === "start") {
      const start = held.trimStart();
      if (OPENING.startsWith(start)) return "";
      const inside = start.startsWith(OPENING) ? start.slice(OPENING.length).trimStart() : undefined;
      if (inside === "") return "";
      [place, held] = inside === undefined ? ["plain", held] : ["wrapped", inside];
    }
    const { sure, isStopped } = untilStop(held, place === "wrapped" ? [OPENING, CLOSING] : [OPENING]);
    held = held.slice(sure.length);
    if (!isStopped) return sure;
    [place, held] = held.startsWith(CLOSING) ? ["plain", held.slice(CLOSING.length)] : ["ended", ""];
    return sure + take();
  }

  for await (const part of parts) {
    if (part.type === "text-delta") {
      if ((place as string) !== "ended") held += part.delta;
      id = part.id;
      yield { ...part, delta: take() };
      continue;
    }
    if (held && ["text-end", "finish", "error"].includes(part.type)) {
      if (held.trim() !== OPENING) yield { type: "text-delta", id, delta: held };
      held = "";
    }
    yield part;
  }
}
