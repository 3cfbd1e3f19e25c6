import { setUrlState } from "../data/use-url-state.ts";
import { Segmented } from "./segmented.tsx";

/** Whether a list is of the current workspace or of all. The choice is `scope` in the URL. */
export function ScopeSwitch({ isAll }: { isAll: boolean }) {
  return (
    <Segmented
      hideLabel
      label="Workspaces"
      options={{ this: "This workspace", all: "All" }}
      value={isAll ? "all" : "this"}
      onChange={(scope) => setUrlState({ scope: scope === "all" ? scope : null })}
    />
  );
}
