import { randomUUID } from "node:crypto";

const TICK_DIGITS = 11;

let lastTick = 0;

/** A random id that sorts by when it was made, so that lists need no other order, and always after `earlier`. */
export function newId(prefix: string, earlier?: string): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  const tick = Math.max(lastTick, tickOf(earlier) + 1);
  return `${prefix}_${tick.toString(36).padStart(TICK_DIGITS, "0")}${randomUUID().slice(0, 8)}`;
}

/** When an id was made, in epoch milliseconds. */
export const timeOfId = (id: string): number => tickOf(id) / 1000;

function tickOf(id = ""): number {
  return Number.parseInt(id.slice(id.indexOf("_") + 1).slice(0, TICK_DIGITS), 36) || 0;
}
