import { markText } from "./exact.ts";

/** Marks the long numbers in JSON, JSON Lines or server-sent events, a whole line at a time. */
export class LineMarker {
  /** The start of a line whose end has not come yet. */
  unfinished = "";
  private readonly decoder = new TextDecoder();

  /** The lines that this chunk completes, or without one, what is left. */
  take(chunk?: Uint8Array): Uint8Array {
    const text = this.decoder.decode(chunk, { stream: chunk !== undefined });
    const end = chunk ? Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1 : text.length;
    if (chunk && end === 0) {
      this.unfinished += text;
      return new Uint8Array();
    }
    const lines = this.unfinished + text.slice(0, end);
    this.unfinished = text.slice(end);
    // An event's id is no JSON, however long a number it is.
    const marked = lines.replace(/[^\r\n]+/g, (line) => (line.startsWith("id:") ? line : markText(line)));
    return new TextEncoder().encode(marked);
  }
}

/** Readies a response for an SDK that reads it with `JSON.parse`. */
export function markResponse({ body, status, headers }: Response): Response {
  const marker = new LineMarker();
  const marking = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, controller) => controller.enqueue(marker.take(chunk)),
    flush: (controller) => controller.enqueue(marker.take()),
  });
  return new Response(body?.pipeThrough(marking), { status, headers });
}
