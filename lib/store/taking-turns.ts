import { setTimeout as sleep } from "node:timers/promises";

/** SQLite has no queue for its one lock, so a server gets it only if it is left free for a while. */
export async function takingTurns<Result>(write: () => Promise<Result>): Promise<Result> {
  const startedAt = performance.now();
  const result = await write();
  await sleep(performance.now() - startedAt);
  return result;
}
