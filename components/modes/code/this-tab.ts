import { useSyncExternalStore } from "react";
import { apiUrl } from "../../data/api.ts";
import type { Phase } from "./sandbox/drive.ts";

/** What this tab is doing for a run, or why it had to give up. */
const states = new Map<string, Phase | Error>();
const listeners = new Set<() => void>();

function setState(id: string, state: Phase | Error | undefined): void {
  if (state) states.set(id, state);
  else states.delete(id);
  for (const listener of listeners) listener();
}

/** Only starting a run, or asking for it, comes here. Showing a run never runs its code. */
export async function runInThisTab(id: string): Promise<void> {
  if (typeof states.get(id) === "string") return;
  setState(id, "starting");
  const leave = (): void =>
    void navigator.sendBeacon(apiUrl("POST", "/api/runs/{id}/code/leave", { params: { id } }));
  addEventListener("pagehide", leave);
  try {
    const { drive } = await import("./sandbox/drive.ts");
    await drive(id, (phase) => setState(id, phase));
    setState(id, undefined);
  } catch (error) {
    setState(id, error instanceof Error ? error : new Error(String(error)));
  } finally {
    removeEventListener("pagehide", leave);
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useThisTab(id: string): Phase | Error | undefined {
  return useSyncExternalStore(
    subscribe,
    () => states.get(id),
    () => undefined,
  );
}
