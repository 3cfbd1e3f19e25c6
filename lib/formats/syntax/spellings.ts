import type { LooseValue } from "../../base/json/loose.ts";
import { isJsonNumber } from "../../base/json/numbers.ts";
import { pointerKeys, valueAt } from "../../base/json/value.ts";

// A parser reads `3.10` as 3.1, and YAML reads `True` as a boolean. Only the place where such a value stands can
// tell that text was meant, so what was written is kept beside the list or object that holds the value.
const SPELLINGS = new WeakMap<object, Map<string, string>>();

export function keepSpelling(holder: object, key: string, spelling: string): void {
  SPELLINGS.set(holder, (SPELLINGS.get(holder) ?? new Map()).set(key, spelling));
}

export function keepSpellingsOf({ value, spellings }: LooseValue): void {
  for (const [pointer, spelling] of spellings) {
    const keys = pointerKeys(pointer);
    const holder = valueAt(value, keys.slice(0, -1));
    if (typeof holder === "object" && holder) keepSpelling(holder, keys.at(-1) ?? "", spelling);
  }
}

/** How a number was written, or a boolean or null in YAML. JSON's `true` and `null` cannot have been meant as text. */
export function spellingAt(holder: object, key: string): string | undefined {
  const value = valueAt(holder, [key]);
  if (typeof value === "string") return undefined;
  return SPELLINGS.get(holder)?.get(key) ?? (isJsonNumber(value) ? String(value) : undefined);
}
