import { useMemo } from "react";
import { useDraftList } from "../../data/use-draft-list.ts";
import { readStored, writeStored } from "../../data/use-stored-state.ts";
import { conflictsOf, type Draft, draftOf, withChanges } from "./draft.ts";

/** The storage key of a workspace's tool drafts or file drafts. */
export type DraftsKey = `${"tool" | "file"}-drafts:${string}`;

type Stored<Form> = [name: string, draft: Draft<Form>][];

const nameOf = ([name]: [string, unknown]): string => name;

const readDrafts = <Form>(draftsKey: DraftsKey) => new Map(readStored<Stored<Form>>("session", draftsKey));

function update<Form>(
  draftsKey: DraftsKey,
  name: string,
  next: (draft?: Draft<Form>) => Draft<Form> | undefined,
): void {
  const drafts = readDrafts<Form>(draftsKey);
  const draft = next(drafts.get(name));
  if (draft) drafts.set(name, draft);
  else drafts.delete(name);
  writeStored("session", draftsKey, drafts.size > 0 ? [...drafts] : undefined);
}

export function discardDrafts(draftsKey: DraftsKey, names: readonly string[]): void {
  for (const name of readDrafts(draftsKey).keys())
    if (names.includes(name)) update(draftsKey, name, () => undefined);
}

export function useDrafts<Form>(draftsKey: DraftsKey): ReadonlyMap<string, Draft<Form>> {
  const [stored] = useDraftList<Stored<Form>[number]>(draftsKey, nameOf);
  return useMemo(() => new Map(stored), [stored]);
}

export type DraftState<Form extends object> = ReturnType<typeof useDraft<Form>>;

/** The form of one tool or file, with its unsaved changes. `saved` is missing when it is new or was deleted. */
export function useDraft<Form extends object>(
  draftsKey: DraftsKey,
  name: string,
  saved: Form | undefined,
  blank: Form,
) {
  const draft = useDrafts<Form>(draftsKey).get(name);
  const baseline = saved ?? draft?.base ?? blank;
  const form: Form = { ...baseline, ...draft?.changes };
  const conflicts = draft ? conflictsOf(draft, baseline) : [];
  const settle = (changes: Partial<Form>): void =>
    update<Form>(draftsKey, name, () => draftOf(baseline, { ...draft?.changes, ...changes }));

  return {
    form,
    saved,
    conflicts,
    isDirty: draft !== undefined,
    change: (changes: Partial<Form>) =>
      update<Form>(draftsKey, name, (old) => withChanges(old, baseline, changes)),
    discard: () => discardDrafts(draftsKey, [name]),
    keepMine: () => settle({}),
    takeTheirs: () =>
      settle(Object.fromEntries(conflicts.map((field) => [field, baseline[field]])) as Partial<Form>),
    /** Ends the draft that `form` was saved from. What was typed meanwhile becomes a draft on the saved one. */
    finish(savedName: string, savedForm: Form): void {
      const since = draftOf(form, {
        ...baseline,
        ...readDrafts<Form>(draftsKey).get(name)?.changes,
      })?.changes;
      discardDrafts(draftsKey, [name]);
      if (since) update(draftsKey, savedName, () => draftOf(savedForm, since));
    },
  };
}
