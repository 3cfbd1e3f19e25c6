import { useLayoutEffect } from "react";
import { stringifyExact } from "@/lib/base/json/exact.ts";
import { readStored, storedKeys, useStoredState, writeStored } from "./use-stored-state.ts";

/** Names what a draft edits, such as its tool. The function must be stable between renders. */
type SubjectOf<Draft> = (draft: Draft) => string | undefined;

const watched = new Set<string>();

const leftPrefix = (key: string): string => `left:${key}:`;
const textOf = (draft: unknown): string => stringifyExact(draft);

/**
 * Unsaved drafts, at most one for each subject. An open tab has its own, in session storage, so no other tab
 * can overwrite them. A tab that closes leaves them in local storage, for the next one that shows the list.
 */
export function useDraftList<Draft>(key: string, subjectOf: SubjectOf<Draft>) {
  useLayoutEffect(() => {
    adoptDrafts(key, subjectOf);
    if (watched.has(key)) return;
    watched.add(key);
    // These outlast the component, since the tab may be closed on another screen.
    addEventListener("pagehide", () => handOverDrafts(key));
    addEventListener("pageshow", () => adoptDrafts(key, subjectOf));
  }, [key, subjectOf]);
  return useStoredState<Draft[]>("session", key);
}

/** Each tab leaves its drafts under a key of its own: tabs that close together cannot see each other's writes. */
function handOverDrafts(key: string): void {
  const own = readStored<unknown[]>("session", key) ?? [];
  if (own.length > 0) writeStored("local", `${leftPrefix(key)}${Date.now()}:${Math.random()}`, own);
}

/** Takes the newest draft of each subject that this tab has none of. The others stay in local storage. */
function adoptDrafts<Draft>(key: string, subjectOf: SubjectOf<Draft>): void {
  for (const leftKey of storedKeys("local", leftPrefix(key)).sort().reverse()) {
    const own = readStored<Draft[]>("session", key) ?? [];
    const waiting: Draft[] = [];
    for (const draft of readStored<Draft[]>("local", leftKey) ?? []) {
      const held = own.find((other) => subjectOf(other) === subjectOf(draft));
      if (!held) own.push(draft);
      // After a reload, the tab finds what it left itself.
      else if (textOf(held) !== textOf(draft)) waiting.push(draft);
    }
    writeStored("session", key, own);
    writeStored("local", leftKey, waiting.length > 0 ? waiting : undefined);
  }
}
