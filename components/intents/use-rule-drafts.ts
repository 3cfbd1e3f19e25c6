import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { draftOf, isChanged, type RuleDraft } from "@/lib/tuning/intents/rule-draft.ts";
import { readStored, useStoredState } from "../data/use-stored-state.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";

/** Opens the editor on a rule, or without a name on a new one. */
export function openRule(name?: string): void {
  setUrlState({ view: null, rule: name, new: name === undefined ? "rule" : null });
}

/** The rule that is open, and this tab's unsaved rules. Each is kept until it is saved or cancelled. */
export function useRuleDrafts({ id, intents }: StoredWorkspace) {
  const key = `intent-drafts:${id}`;
  const [drafts, setDrafts] = useStoredState<RuleDraft[]>("session", key);
  const name = useUrlState("rule");
  const isNew = useUrlState("new") !== undefined;

  const open = useMemo(() => {
    if (name === undefined && !isNew) return undefined;
    const stored = drafts?.find(({ base }) => base?.name === name);
    const saved = intents.find((rule) => rule.name === name);
    return stored ?? (saved || name === undefined ? draftOf(saved) : undefined);
  }, [drafts, intents, name, isNew]);

  const others = () =>
    (readStored<RuleDraft[]>("session", key) ?? []).filter(({ base }) => base?.name !== name);

  return {
    open,
    unsaved: useMemo(() => drafts?.filter(isChanged) ?? [], [drafts]),
    write: (draft: RuleDraft): void => setDrafts([...others(), draft]),
    /** Forgets the open draft, and closes the editor unless it has moved on to another rule. */
    close(): void {
      setDrafts(others());
      const shown = new URLSearchParams(location.search).get("rule") ?? undefined;
      if (shown === name) setUrlState({ rule: null, new: null });
    },
  };
}

export type RuleDrafts = ReturnType<typeof useRuleDrafts>;
