import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { wrapLanguageModel } from "ai";
import { type Part, partsOf, streamOf } from "../../lib/dialects/streams.ts";
import type { ModelRequest } from "../../lib/events/model.ts";
import type { ModelHandle, WireWatcher } from "../../lib/models/handle.ts";

type KeptReply = { request?: ModelRequest; parts: Part[] };

/**
 * Asks each question once, so that styles share their first reply and differ only where their feedback does.
 * The replies are kept in `folder`, for a style that is added later.
 */
export function sharingReplies(handle: ModelHandle, folder: string): ModelHandle {
  mkdirSync(folder, { recursive: true });
  let watcher: WireWatcher | undefined;
  let request: ModelRequest | undefined;

  async function* keeping(file: string, source: AsyncIterable<Part>): AsyncGenerator<Part> {
    const parts: Part[] = [];
    for await (const part of source) {
      parts.push(part);
      if (part.type === "finish") writeWhole(file, JSON.stringify({ request, parts } satisfies KeptReply));
      yield part;
    }
  }

  async function* replaying(file: string): AsyncGenerator<Part> {
    const kept: KeptReply = JSON.parse(readFileSync(file, "utf8"));
    if (kept.request) await watcher?.onSend(kept.request);
    yield* kept.parts;
  }

  return {
    ...handle,
    watch(signal, given) {
      watcher = given;
      handle.watch?.(signal, {
        ...given,
        onSend(sent) {
          request = sent;
          return given.onSend(sent);
        },
      });
    },
    languageModel: wrapLanguageModel({
      model: handle.languageModel,
      middleware: {
        specificationVersion: "v3",
        async wrapStream({ doStream, params: { prompt, tools }, model }) {
          const question = JSON.stringify([model.modelId, prompt, tools]);
          const file = join(folder, `${createHash("sha256").update(question).digest("hex")}.json`);
          const parts = existsSync(file)
            ? replaying(file)
            : keeping(file, partsOf((await doStream()).stream));
          return { stream: streamOf(parts) };
        },
      },
    }),
  };
}

/** An interrupted batch must not leave half a file. */
export function writeWhole(file: string, text: string): void {
  writeFileSync(`${file}.partial`, text);
  renameSync(`${file}.partial`, file);
}
