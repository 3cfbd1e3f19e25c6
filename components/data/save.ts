import { useSyncExternalStore } from "react";
import type { Conflict, Merged } from "@/lib/workspace/merge.ts";
import { hasCode } from "./api.ts";
import { createListeners } from "./listeners.ts";

/** `undefined` is the answer of a user who closes the question. */
type Question = { conflicts: Conflict[]; answer(side: "mine" | "theirs" | undefined): void };

const MOST_TRIES = 5;

let questions: Question[] = [];
const { subscribe, notify } = createListeners();

/**
 * Sends a save that says what it began from. If the server refuses it because something else was saved first,
 * `rebase` makes it again on top of that. Only where both changed the same thing is the user asked.
 */
export async function saveMerging<Request, Reply>(
  first: Request,
  send: (request: Request) => Promise<Reply>,
  rebase: (request: Request) => Promise<Merged<Request>>,
): Promise<Reply> {
  // Closing the tab would drop this save and those that wait behind it, so the browser asks first.
  const holdTab = (event: Event): void => event.preventDefault();
  addEventListener("beforeunload", holdTab);
  try {
    let request = first;
    for (let tries = 1; ; tries++) {
      try {
        return await send(request);
      } catch (error) {
        if (!hasCode(error, "edit-conflict") || tries === MOST_TRIES) throw error;
        const merged = await rebase(request);
        const side = merged.conflicts.length > 0 ? await ask(merged.conflicts) : "mine";
        if (!side) throw error;
        request = merged[side];
      }
    }
  } finally {
    removeEventListener("beforeunload", holdTab);
  }
}

function ask(conflicts: Conflict[]): Promise<"mine" | "theirs" | undefined> {
  return new Promise((resolve) => {
    const question: Question = {
      conflicts,
      answer(side) {
        setQuestions(questions.filter((other) => other !== question));
        resolve(side);
      },
    };
    setQuestions([...questions, question]);
  });
}

function setQuestions(next: Question[]): void {
  questions = next;
  notify();
}

/** The conflict that a save is waiting on. */
export function useConflictQuestion(): Question | undefined {
  return useSyncExternalStore(
    subscribe,
    () => questions[0],
    () => undefined,
  );
}
