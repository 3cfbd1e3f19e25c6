import { useMemo } from "react";
import { useDraftList } from "../../data/use-draft-list.ts";
import { readStored, writeStored } from "../../data/use-stored-state.ts";
import { clashesOf, type Draft, draftOf, withChanges } from "./draft.ts";

/** Where one kind of draft is kept for one workspace. */
export type Shelf = `${"tool" | "file"}-drafts:${string}`;

type Stored<Form> = [name: string, draft: Draft<Form>][];

const nameOf = ([name]: [string, unknown]): string => name;

const readShelf = <Form>(shelf: Shelf) => new Map(readStored<Stored<Form>>("session", shelf));

function update<Form>(
  shelf: Shelf,
  name: string,
  next: (draft?: Draft<Form>) => Draft<Form> | undefined,
): void {
  const drafts = readShelf<Form>(shelf);
  const draft = next(drafts.get(name));
  if (draft) drafts.set(name, draft);
  else drafts.delete(name);
  writeStored("session", shelf, drafts.size > 0 ? [...drafts] : undefined);
}

export function discardDrafts(shelf: Shelf, names: readonly string[]): void {
  for (const name of readShelf(shelf).keys()) if (names.includes(name)) update(shelf, name, () => undefined);
}

export function useDrafts<Form>(shelf: Shelf): ReadonlyMap<string, Draft<Form>> {
  const [stored] = useDraftList<Stored<Form>[number]>(shelf, nameOf);
  return useMemo(() => new Map(stored), [stored]);
}

export type Drafting<Form extends object> = ReturnType<typeof useDraft<Form>>;

/** The form of one named thing, with its unsaved changes. `saved` is missing when it is new or was deleted. */
export function useDraft<Form extends object>(
  shelf: Shelf,
  name: string,
  saved: Form | undefined,
  blank: Form,
) {
  const draft = useDrafts<Form>(shelf).get(name);
  const under = saved ?? draft?.base ?? blank;
  const form: Form = { ...under, ...draft?.changes };
  const clashes = draft ? clashesOf(draft, under) : [];
  const settle = (changes: Partial<Form>): void =>
    update<Form>(shelf, name, () => draftOf(under, { ...draft?.changes, ...changes }));

  return {
    form,
    saved,
    clashes,
    isDirty: draft !== undefined,
    change: (changes: Partial<Form>) => update<Form>(shelf, name, (old) => withChanges(old, under, changes)),
    discard: () => discardDrafts(shelf, [name]),
    keepMine: () => settle({}),
    takeTheirs: () =>
      settle(Object.fromEntries(clashes.map((field) => [field, under[field]])) as Partial<Form>),
    /** Ends the draft that `form` was saved from. What was typed meanwhile becomes a draft on the saved one. */
    finish(savedName: string, savedForm: Form): void {
      const since = draftOf(form, { ...under, ...readShelf<Form>(shelf).get(name)?.changes })?.changes;
      discardDrafts(shelf, [name]);
      if (since) update(shelf, savedName, () => draftOf(savedForm, since));
    },
  };
}
