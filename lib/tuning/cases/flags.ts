import type { Case, LabelledCase, StoredCase } from "../../workspace/cases.ts";

/** How a catalog has moved on from a case. */
export type Flag = { type: "real-name" } | { type: "missing-tools"; names: string[] };

/** `names` are those of the catalog's callable tools. */
export function flagOf({ called, expected }: Case, names: ReadonlySet<string>): Flag | undefined {
  if (names.has(called)) return { type: "real-name" };
  const missing = expected?.filter((name) => !names.has(name)) ?? [];
  return missing.length > 0 ? { type: "missing-tools", names: missing } : undefined;
}

/** Whether a case can be scored: it has a label, and the catalog with these names has not outgrown it. */
export function isUsable(item: StoredCase, names: ReadonlySet<string>): item is LabelledCase {
  const { called, expected } = item;
  if (expected === null || names.has(called)) return false;
  return expected.length === 0 || expected.some((name) => names.has(name));
}
