import { setUrlState, useUrlState } from "../data/use-url-state.ts";

type Kind = "tool" | "file";

/** Stands for the tool or file that is being added. No saved one can have this name. */
export const NEW = "";

/** The name of the tool or file that the address has open. */
export function useOpenItem(kind: Kind): string | undefined {
  const name = useUrlState(kind);
  return useUrlState("new") === kind ? NEW : name;
}

export function openItem(kind: Kind, name: string | undefined, how: "push" | "replace" = "push"): void {
  setUrlState({ view: kind === "file" ? "files" : null, [kind]: name, new: name === NEW ? kind : null }, how);
}

export function openTool(name: string | undefined): void {
  openItem("tool", name);
}

/** Keeps the address on what was just saved, unless the user has moved on. */
export function followRename(kind: Kind, from: string, to: string): void {
  const query = new URLSearchParams(location.search);
  const open = query.get("new") === kind ? NEW : query.get(kind);
  if (open === from) setUrlState({ [kind]: to, new: null });
}
