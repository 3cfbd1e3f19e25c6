import { useSyncExternalStore } from "react";
import { apiUrl } from "../../data/api.ts";
import { createListeners } from "../../data/listeners.ts";
import type { Phase } from "./sandbox/run-code.ts";

/** What this tab is doing for a run, or why it had to give up. */
const states = new Map<string, Phase | Error>();
const { subscribe, notify } = createListeners();

function setState(id: string, state: Phase | Error | undefined): void {
  if (state) states.set(id, state);
  else states.delete(id);
  notify();
}

/** Called only when the user starts a run or asks to run it here. Viewing a run never runs its code. */
export async function runInThisTab(id: string): Promise<void> {
  if (typeof states.get(id) === "string") return;
  setState(id, "starting");
  const leave = (): void =>
    void navigator.sendBeacon(apiUrl("POST", "/api/runs/{id}/code/leave", { params: { id } }));
  addEventListener("pagehide", leave);
  try {
    const { runCode } = await import("./sandbox/run-code.ts");
    await runCode(id, (phase) => setState(id, phase));
    setState(id, undefined);
  } catch (error) {
    setState(id, error instanceof Error ? error : new Error(String(error)));
  } finally {
    removeEventListener("pagehide", leave);
  }
}

export function useThisTab(id: string): Phase | Error | undefined {
  return useSyncExternalStore(
    subscribe,
    () => states.get(id),
    () => undefined,
  );
}
