import type { Case, LabelledCase, StoredCase } from "../../workspace/cases.ts";

/** Why a case no longer fits the catalog: its wrong name is now a tool's, or expected tools or rules are gone. */
export type Flag = { type: "real-name" } | { type: "missing-tools"; names: string[] };

/** `names` are those of the catalog's callable tools, or for a message those of the intent rules. */
export function flagOf(
  { called, expected, reference, isMessage }: Case,
  names: ReadonlySet<string>,
): Flag | undefined {
  // A value is scored against what its case holds, whatever becomes of the catalog.
  if (reference) return undefined;
  if (!isMessage && names.has(called)) return { type: "real-name" };
  const missing = expected?.filter((name) => !names.has(name)) ?? [];
  return missing.length > 0 ? { type: "missing-tools", names: missing } : undefined;
}

/** Whether a case can be scored: it has a label, its name is still wrong, and an expected tool (if any) exists. */
export function isUsable(item: StoredCase, names: ReadonlySet<string>): item is LabelledCase {
  const { called, expected } = item;
  if (item.reference) return expected !== null;
  if (expected === null || (!item.isMessage && names.has(called))) return false;
  return expected.length === 0 || expected.some((name) => names.has(name));
}
