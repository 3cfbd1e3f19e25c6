/** Why there are no vectors, in words for the user. It never holds a key. */
export class EmbeddingError extends Error {
  override readonly name = "EmbeddingError";
}
