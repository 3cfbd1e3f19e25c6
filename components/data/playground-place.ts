import { hrefIn } from "./current-workspace.ts";
import { readStored, useStoredState, writeStored } from "./use-stored-state.ts";

/** The part of the Playground's query that this tab comes back to: its conversation `c`, or an empty one's `mode`. */
type Place = Record<string, string>;

const keyOf = (workspaceId: string | undefined): string => `playground:${workspaceId}`;

export function playgroundPlace(workspaceId: string | undefined): Place | undefined {
  return readStored("session", keyOf(workspaceId));
}

export function rememberPlayground(workspaceId: string, place: Place | undefined): void {
  writeStored("session", keyOf(workspaceId), place);
}

/** The URL of the Playground as this tab left it. */
export function usePlaygroundHref(workspaceId: string | undefined): string {
  const [place] = useStoredState<Place>("session", keyOf(workspaceId));
  return hrefIn(workspaceId, "/", place);
}
