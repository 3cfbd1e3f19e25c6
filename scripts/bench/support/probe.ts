// Loaded into a server ahead of its own code, so that the benchmark can ask what it uses.
import { setTimeout as sleep } from "node:timers/promises";

/** CPU time in milliseconds, and memory in MB. */
export type Usage = { cpu: number; heap: number; resident: number };

process.on("message", async (question: { collect: boolean }) => {
  // What native objects hold, and the emptied pages, are given back some time after a collection.
  for (let pass = 0; question.collect && pass < 3; pass++) {
    globalThis.gc?.();
    await sleep(300);
  }
  const { user, system } = process.cpuUsage();
  const { heapUsed, rss } = process.memoryUsage();
  process.send?.({ cpu: (user + system) / 1000, heap: heapUsed / 1e6, resident: rss / 1e6 } satisfies Usage);
});
// A benchmark that is interrupted must leave no server behind.
process.on("disconnect", () => process.exit());
