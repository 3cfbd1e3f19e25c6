export const TYPING_PAUSE_MS = 250;

/** Await this first in a query on typed text. The next keystroke aborts the query, so its request is never sent. */
export function typingPause(ms = TYPING_PAUSE_MS): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
