import { useLayoutEffect } from "react";
import { readStored, useStoredState, writeStored } from "../data/use-stored-state.ts";

/** What a draft is of. It must keep its identity between renders. */
type SubjectOf<Draft> = (draft: Draft) => string | undefined;

const watched = new Set<string>();

const leftKey = (key: string): string => `left:${key}`;
const textOf = (draft: unknown): string => JSON.stringify(draft);

/**
 * Unsaved drafts, at most one for each subject. An open tab has its own, in session storage, so no other tab
 * can overwrite them. A tab that closes leaves them in local storage, for the next one that shows the list.
 */
export function useDraftList<Draft>(key: string, subjectOf: SubjectOf<Draft>) {
  useLayoutEffect(() => {
    pickUp(key, subjectOf);
    if (watched.has(key)) return;
    watched.add(key);
    // These outlast the component, since the tab may be closed on another screen.
    addEventListener("pagehide", () => leave(key));
    addEventListener("pageshow", () => pickUp(key, subjectOf));
  }, [key, subjectOf]);
  return useStoredState<Draft[]>("session", key);
}

function leave(key: string): void {
  const own = readStored<unknown[]>("session", key) ?? [];
  const left = readStored<unknown[]>("local", leftKey(key)) ?? [];
  if (own.length > 0) writeStored("local", leftKey(key), [...own, ...left]);
}

/** Takes the newest draft of each subject that this tab has none of. Any other waits for its turn. */
function pickUp<Draft>(key: string, subjectOf: SubjectOf<Draft>): void {
  const left = readStored<Draft[]>("local", leftKey(key));
  if (!left) return;
  const own = readStored<Draft[]>("session", key) ?? [];
  const waiting: Draft[] = [];
  for (const draft of left) {
    const held = own.find((other) => subjectOf(other) === subjectOf(draft));
    if (!held) own.push(draft);
    // After a reload, the tab finds what it left itself.
    else if (textOf(held) !== textOf(draft)) waiting.push(draft);
  }
  writeStored("session", key, own);
  writeStored("local", leftKey(key), waiting.length > 0 ? waiting : undefined);
}
