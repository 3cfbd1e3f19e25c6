import type { StoredWorkspace } from "@/lib/api/replies.ts";
import type { RunOptions } from "@/lib/events/schema.ts";
import { MODES, type ModeName } from "@/lib/events/vocabulary.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { useUrlState } from "../data/use-url-state.ts";

/** The mode of the next run, with its options: the open conversation's mode, or else the address's, or else the workspace's. */
export function useMode(workspace: StoredWorkspace, ofConversation: ModeName | undefined) {
  const asked = useUrlState("mode");
  const mode = ofConversation ?? MODES.find((each) => each === asked) ?? workspace.mode ?? "chat";
  const [options = {}, setOptions] = useStoredState<RunOptions>("session", `options:${workspace.id}:${mode}`);
  return { mode, options, setOptions };
}
