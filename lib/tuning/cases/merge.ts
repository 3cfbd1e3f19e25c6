import type * as z from "zod";
import { canonicalJson } from "../../base/json/value.ts";
import type { Case, mergeSchema, StoredCase } from "../../workspace/cases.ts";
import { type Merged, mergeWhole, under } from "../../workspace/merge.ts";

export type CaseIdentity = Pick<Case, "called" | "arguments" | "intent" | "reference" | "isMessage">;

/** Equal for two cases that a scorer cannot tell apart. */
export function identityOf({
  called,
  intent,
  arguments: args = {},
  reference,
  isMessage,
}: CaseIdentity): string {
  if (isMessage) return called.trim();
  if (!reference) return canonicalJson([called, intent ?? null, args]);
  const { tool, parameter, kind, known } = reference;
  const values = known.map(({ value, field }) => `${field ?? ""} ${value}`).sort();
  return canonicalJson({ called, tool, parameter, kind, values });
}

function isSameLabel(first: Case["expected"], second: Case["expected"]): boolean {
  if (!first || !second) return first === second;
  return first.every((name) => second.includes(name)) && second.every((name) => first.includes(name));
}

type Label = Pick<Case, "expected" | "labelledBy"> & { proposed?: null };

/** The case with a label, which is a person's unless `labelledBy` says otherwise. */
export function withLabel<Item extends Case>(item: Item, { expected, labelledBy, proposed }: Label): Item {
  return {
    ...item,
    expected: expected && [...new Set(expected)],
    labelledBy,
    ...(proposed === null && { proposed: undefined }),
  };
}

/** A case's label after a change that began from the label `base`. */
export function labelAfter(
  item: Case,
  { expected, base = item.expected }: Pick<Case, "expected"> & { base?: Case["expected"] },
): Merged<Case["expected"]> {
  return under(`the label of ${item.called}`, mergeWhole(base, expected, item.expected));
}

export type Merge<New> = Omit<z.infer<typeof mergeSchema>, "added"> & { added: New[] };

/** Adds cases to those kept. A repeat fills in what is missing, and replaces a label only with `relabel`. */
export function mergeCases<New extends Case>(
  kept: readonly StoredCase[],
  incoming: readonly New[],
  relabel = false,
): Merge<New> {
  const known = new Map(kept.map((item) => [identityOf(item), item]));
  const added = new Map<string, New>();
  const updated = new Map<string, StoredCase>();
  let conflicts = 0;

  function merged<Item extends Case>(item: Item, repeat: Case): Item {
    const differs = repeat.expected !== null && !isSameLabel(item.expected, repeat.expected);
    if (differs && item.expected) conflicts++;
    if (differs && (relabel || !item.expected))
      return { ...item, expected: repeat.expected, labelledBy: repeat.labelledBy };
    return repeat.proposed && !item.proposed ? { ...item, proposed: repeat.proposed } : item;
  }

  for (const item of incoming) {
    const identity = identityOf(item);
    const stored = updated.get(identity) ?? known.get(identity);
    const earlier = added.get(identity);
    if (stored) {
      const next = merged(stored, item);
      if (next !== stored) updated.set(identity, next);
    } else added.set(identity, earlier ? merged(earlier, item) : item);
  }
  return {
    added: [...added.values()],
    updated: [...updated.values()],
    repeats: incoming.length - added.size,
    conflicts,
  };
}
