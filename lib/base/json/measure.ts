import { LIMITS } from "../limits.ts";
import { isExactNumber, isInRange, isJsonNumber } from "./numbers.ts";

export type Excess = "too-large" | "too-deep" | "not-json";

/**
 * Why a value is too large, too deep or not JSON, if it is. It stops at the first problem, so even a cyclic
 * value costs no more than the largest one allowed.
 */
export function findExcess(
  root: unknown,
  mostBytes: number,
  mostDepth: number = LIMITS.nesting,
): Excess | undefined {
  const isSized = Number.isFinite(mostBytes);
  let bytes = 0;

  function visit(value: unknown, depth: number): Excess | undefined {
    if (isSized) bytes += ownBytes(value, mostBytes);
    if (bytes > mostBytes) return "too-large";
    if (typeof value === "string" || typeof value === "boolean" || value === null) return undefined;
    if (typeof value === "number") return Number.isFinite(value) ? undefined : "not-json";
    if (typeof value !== "object") return "not-json";
    if (isExactNumber(value)) return isInRange(value) ? undefined : "not-json";
    if (depth >= mostDepth) return "too-deep";
    if (Array.isArray(value)) {
      for (const item of value) {
        const excess = visit(item, depth + 1);
        if (excess) return excess;
      }
      return undefined;
    }
    if (value.constructor !== Object && Object.prototype.toString.call(value) !== "[object Object]")
      return "not-json";
    for (const key in value) {
      const member = (value as Record<string, unknown>)[key];
      if (isSized) bytes += byteLength(key, mostBytes) + 3;
      const excess = member === undefined ? undefined : visit(member, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }

  return visit(root, 0);
}

/** About what a value adds to JSON text, with its comma and without its members. */
function ownBytes(value: unknown, limit: number): number {
  if (typeof value === "string") return byteLength(value, limit) + 3;
  return isJsonNumber(value) || typeof value === "boolean" ? String(value).length + 1 : 3;
}

/** The size of text in UTF-8. Text that is plain ASCII, or surely above `limit`, is not encoded to find out. */
export function byteLength(text: string, limit: number): number {
  const isDecided = text.length > limit || !/[\u0080-\uffff]/.test(text);
  return isDecided ? text.length : new TextEncoder().encode(text).length;
}
