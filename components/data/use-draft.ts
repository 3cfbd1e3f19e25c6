import { useMemo, useState } from "react";
import { type Draft, draftOf, mergeDraft, withChanges } from "./draft.ts";
import { useDraftList } from "./use-draft-list.ts";
import { readStored, writeStored } from "./use-stored-state.ts";

/** The storage key of a workspace's drafts of one kind. */
export type DraftsKey = `${"tool" | "file" | "policy" | "call-rule"}-drafts:${string}`;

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

/** A form with its unsaved changes. `latest` is what is saved, and is missing for something new or deleted. */
export function useDraft<Form extends object>(
  draftsKey: DraftsKey,
  name: string,
  latest: Form | undefined,
  blank: Form,
) {
  const draft = useDrafts<Form>(draftsKey).get(name);
  // A pending save shows in the workspace at once, but the draft must outlive it until the server agrees.
  const [beforeSave, setBeforeSave] = useState<{ saved: Form | undefined }>();
  const saved = beforeSave ? beforeSave.saved : latest;
  const baseline = saved ?? draft?.base ?? blank;
  const form: Form = { ...baseline, ...draft?.changes };
  const merged = draft && mergeDraft(draft, baseline);

  return {
    form,
    saved,
    conflicts: merged?.conflicts ?? [],
    isDirty: draft !== undefined,
    isSaving: beforeSave !== undefined,
    change: (changes: Partial<Form>) =>
      update<Form>(draftsKey, name, (old) => withChanges(old, baseline, changes)),
    discard: () => discardDrafts(draftsKey, [name]),
    choose: (side: "mine" | "theirs") =>
      update<Form>(draftsKey, name, () => merged && draftOf(baseline, merged[side])),
    /**
     * Ends the draft once `saving` succeeds, even if its editor is closed by then. What was typed meanwhile
     * becomes a draft on the saved form. The caller shows a refusal, which leaves the draft as it is.
     */
    async save(
      saving: Promise<unknown>,
      next: { name: string; form: Form },
      onSaved: () => void,
    ): Promise<void> {
      setBeforeSave({ saved });
      const isSaved = await saving.then(
        () => true,
        () => false,
      );
      setBeforeSave(undefined);
      if (!isSaved) return;
      const typed = { ...baseline, ...readDrafts<Form>(draftsKey).get(name)?.changes };
      const since = draftOf(form, typed)?.changes;
      discardDrafts(draftsKey, [name]);
      if (since) update(draftsKey, next.name, () => draftOf(next.form, since));
      onSaved();
    },
  };
}
