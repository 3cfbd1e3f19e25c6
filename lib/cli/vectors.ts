import { EmbeddingError } from "../models/embeddings/error.ts";
import type { Embed } from "../validator/index.ts";
import type { Vectors } from "../workspace/message-scores.ts";
import { CliError } from "./errors.ts";

/** @throws {CliError} when the embedder fails. */
export async function vectorsOf(texts: string[], embed: Embed): Promise<Vectors> {
  const vectors = await embed(texts).catch((cause: unknown) => {
    throw cause instanceof EmbeddingError ? new CliError("invalid-usage", cause.message) : cause;
  });
  return new Map(texts.map((text, index) => [text, vectors[index] ?? []]));
}
