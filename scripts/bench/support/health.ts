import { setTimeout as sleep } from "node:timers/promises";
import { elapsed } from "../report.ts";
import type { Server } from "./server.ts";

/** In milliseconds: the work's time, and the median and the slowest health check during it. */
export type Timing = { total: number; median: number; slowest: number };

/** Does some work, and meanwhile asks for `/api/health` again and again. */
export async function watchingHealth(server: Server, work: () => Promise<unknown>): Promise<Timing> {
  const waits: number[] = [];
  let isDone = false;
  const working = elapsed(work).finally(() => {
    isDone = true;
  });
  const watch = async () => {
    for (; !isDone; await sleep(20)) waits.push(await elapsed(() => server.api("/health")));
  };
  const [total] = await Promise.all([working, watch()]);
  waits.sort((first, second) => first - second);
  return { total, median: waits[waits.length >> 1] ?? 0, slowest: waits.at(-1) ?? 0 };
}
