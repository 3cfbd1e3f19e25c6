import { createHash } from "node:crypto";
import { RecentCache } from "../../base/recent-cache.ts";
import { ApiError } from "../errors.ts";

export type EmbedTexts = (texts: readonly string[]) => Promise<number[][]>;

/** 32 MB: some 20,000 of MiniLM's vectors, or 5,000 of OpenAI's. */
const MOST_NUMBERS = 8_000_000;
/** So that a request which fails late has not worked in vain. */
const TEXTS_AT_ONCE = 32;

const OTHER_MODEL =
  "The endpoint's vectors have changed in length, so it has another model now. Restart the server.";

/**
 * Remembers the latest vectors. They are scaled to length 1 and have six decimals, which keeps their JSON short, so
 * that a page can score with the very numbers that the server has.
 */
export function withCache(embed: EmbedTexts): EmbedTexts {
  let cache: RecentCache<Int32Array> | undefined;
  let width: number | undefined;

  async function embedSome(texts: readonly string[]): Promise<number[][]> {
    const found = new Map(texts.map((text) => [text, cache?.get(keyOf(text))]));
    const missing = [...found.keys()].filter((text) => !found.get(text));
    const fresh = missing.length > 0 ? await embed(missing) : [];
    for (const [place, text] of missing.entries()) found.set(text, millionths(fresh[place] ?? []));
    return texts.map((text) => {
      const vector = found.get(text) as Int32Array;
      width ??= vector.length;
      if (vector.length !== width) throw new ApiError("embedder-unavailable", OTHER_MODEL);
      cache ??= new RecentCache(Math.ceil(MOST_NUMBERS / Math.max(width, 384)));
      cache.set(keyOf(text), vector);
      return Array.from(vector, (value) => value / 1e6);
    });
  }

  return async (texts) => {
    const vectors: number[][] = [];
    for (let from = 0; from < texts.length; from += TEXTS_AT_ONCE)
      vectors.push(...(await embedSome(texts.slice(from, from + TEXTS_AT_ONCE))));
    return vectors;
  };
}

const keyOf = (text: string): string => createHash("sha256").update(text).digest("base64");

function millionths(vector: readonly number[]): Int32Array {
  const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0)) || 1;
  return Int32Array.from(vector, (value) => Math.round((value / length) * 1e6));
}
