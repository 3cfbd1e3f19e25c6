import { randomBytes } from "node:crypto";

let lastTick = 0;

/** A random id that sorts by when it was made, so that lists need no other order. */
export function newId(prefix: string): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  return `${prefix}_${lastTick.toString(36).padStart(11, "0")}${randomBytes(4).toString("hex")}`;
}
