import { useSearchParams } from "next/navigation";
import { useSyncExternalStore } from "react";
import { createListeners } from "../data/listeners.ts";
import { setUrlState } from "../data/use-url-state.ts";

type Kind = "tool" | "file";

/** Stands for the tool or file that is being added. No saved one can have this name. */
export const NEW = "";

const { subscribe, notify } = createListeners();

function openIn(query: URLSearchParams, kind: Kind): string | undefined {
  return query.get("new") === kind ? NEW : (query.get(kind) ?? undefined);
}

const openNow = (kind: Kind): string | undefined => openIn(new URLSearchParams(location.search), kind);

function go(...change: Parameters<typeof setUrlState>): void {
  setUrlState(...change);
  notify();
}

/**
 * The name of the tool or file that the URL has open. It reads `location`, since the router updates a
 * moment later, and keystrokes in that moment would go to the draft that was open before.
 */
export function useOpenItem(kind: Kind): string | undefined {
  const routed = useSearchParams();
  return useSyncExternalStore(
    subscribe,
    () => openNow(kind),
    () => openIn(routed, kind),
  );
}

export function openItem(kind: Kind, name: string | undefined, how: "push" | "replace" = "push"): void {
  go({ view: kind === "file" ? "files" : null, [kind]: name, new: name === NEW ? kind : null }, how);
}

export function openTool(name: string | undefined): void {
  openItem("tool", name);
}

/** Keeps the URL on what was just saved, unless the user has moved on. */
export function followRename(kind: Kind, from: string, to: string): void {
  if (openNow(kind) === from) go({ [kind]: to, new: null });
}
