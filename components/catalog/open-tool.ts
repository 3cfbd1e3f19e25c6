import { setUrlState, useUrlState } from "../data/use-url-state.ts";

/** Stands for the tool that is being added. No saved tool can have this name. */
export const NEW_TOOL = "";

/** The name of the tool that the address has open. */
export function useOpenTool(): string | undefined {
  const name = useUrlState("tool");
  const isNew = useUrlState("new") !== undefined;
  return isNew ? NEW_TOOL : name;
}

export function openTool(name: string | undefined, how: "push" | "replace" = "push"): void {
  setUrlState({ view: null, tool: name, new: name === NEW_TOOL ? "1" : null }, how);
}
