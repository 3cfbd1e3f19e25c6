import { getOrCreate } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import { plural } from "../../base/text.ts";

/** Gives a vector for each text, in order. */
export type Embed = (texts: string[]) => Promise<ArrayLike<number>[]>;

/** The most texts that one call of an embedder gets. */
const BATCH = 64;
/** How many of the latest texts stay prepared, besides the examples. */
export const PREPARED_TEXTS = 5_000;

/** The vectors of the texts that were asked for last. */
class Vectors {
  private readonly known: RecentCache<Float32Array>;
  private readonly pending = new Map<string, Promise<void>>();

  constructor(
    private readonly embed: Embed,
    most: number,
  ) {
    this.known = new RecentCache(most);
  }

  readonly get = (text: string): Float32Array | undefined => this.known.get(text);

  /** Embeds the texts that are neither known nor on their way. What fails is asked for again the next time. */
  async add(texts: readonly string[]): Promise<void> {
    const wanted = [...new Set(texts)];
    for (const text of wanted) {
      const vector = this.known.get(text);
      if (vector) this.known.set(text, vector);
    }
    const missing = wanted.filter((text) => !this.known.get(text) && !this.pending.has(text));
    const fetched = this.fetch(missing).finally(() => {
      for (const text of missing) this.pending.delete(text);
    });
    for (const text of missing) this.pending.set(text, fetched);
    await Promise.all(new Set(wanted.map((text) => this.pending.get(text))));
  }

  private async fetch(texts: readonly string[]): Promise<void> {
    const { embed } = this;
    for (let start = 0; start < texts.length; start += BATCH) {
      const batch = texts.slice(start, start + BATCH);
      const vectors = await embed([...batch]);
      if (!Array.isArray(vectors) || vectors.length !== batch.length)
        throw new Error(
          `The embedder must give a list of ${plural(batch.length, "vector")}, one for each text.`,
        );
      for (const [at, text] of batch.entries()) this.known.set(text, checked(vectors[at]));
    }
  }
}

function checked(given: ArrayLike<number> | undefined): Float32Array {
  const numbers = Array.from(given ?? []);
  const vector = numbers.every(Number.isFinite) ? Float32Array.from(numbers) : undefined;
  if (!vector?.length || !vector.every(Number.isFinite))
    throw new Error("The embedder gave a vector that is no list of numbers.");
  return vector;
}

export type Embeddings = { examples: Vectors; messages: Vectors };

const byEmbedder = new WeakMap<Embed, Embeddings>();

/** Validators that are given the same function share its vectors. Messages never push the examples out. */
export function embeddingsOf(embed: Embed): Embeddings {
  return getOrCreate(byEmbedder, embed, () => ({
    examples: new Vectors(embed, LIMITS.examples),
    messages: new Vectors(embed, PREPARED_TEXTS),
  }));
}
