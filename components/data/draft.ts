import { isSame } from "@/lib/base/json/value.ts";
import { type Merged, mergeChanges } from "@/lib/workspace/merge.ts";

/**
 * Unsaved work on a form: only the fields that were changed, and the form that they were changed from. So a
 * save from elsewhere shows through in every other field, and only a change to the same field is a conflict.
 */
export type Draft<Form> = { base: Form; changes: Partial<Form> };

function changedFields<Form>(changes: Partial<Form>, from: Form): (keyof Form)[] {
  return (Object.keys(changes) as (keyof Form)[]).filter((field) => !isSame(changes[field], from[field]));
}

/** The changes as a draft on `base`, or nothing when they change nothing. */
export function draftOf<Form>(base: Form, changes: Partial<Form>): Draft<Form> | undefined {
  const kept = changedFields(changes, base).map((field) => [field, changes[field]]);
  return kept.length > 0 ? { base, changes: Object.fromEntries(kept) } : undefined;
}

/** The saved form with the draft's changes, and the fields that both changed, each in their own way. */
export function mergeDraft<Form extends object>({ base, changes }: Draft<Form>, saved: Form): Merged<Form> {
  return mergeChanges(base, changes, saved);
}

/** While there is a conflict the old base stays, so that more typing does not resolve it by accident. */
export function withChanges<Form extends object>(
  draft: Draft<Form> | undefined,
  saved: Form,
  changes: Partial<Form>,
): Draft<Form> | undefined {
  const base = draft && mergeDraft(draft, saved).conflicts.length > 0 ? draft.base : saved;
  return draftOf(base, { ...draft?.changes, ...changes });
}
