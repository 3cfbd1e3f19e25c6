import { isJsonObject } from "./value.ts";

/** The message in an error body, wherever this server puts it. */
export function messageIn(body: unknown): string | undefined {
  let held = body;
  for (let depth = 0; depth < 5; depth++) {
    if (typeof held === "string") return held;
    if (Array.isArray(held)) held = held[0];
    else if (isJsonObject(held)) held = held.message ?? held.error ?? held.detail ?? held.msg;
  }
  return undefined;
}
