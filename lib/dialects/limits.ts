/** The sizes past which a reply is refused. */
export const REPLY_LIMITS = {
  /** Text, reasoning and arguments together. */
  characters: 4_000_000,
  calls: 128,
  /** On the wire, where each token comes in an envelope of a few hundred bytes. */
  bytes: 64 * 1024 * 1024,
} as const;
