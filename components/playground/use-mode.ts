import type { RunSummary, StoredWorkspace } from "@/lib/contract/replies.ts";
import type { RunOptions } from "@/lib/events/schema.ts";
import { MODES } from "@/lib/events/vocabulary.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { useUrlState } from "../data/use-url-state.ts";

/**
 * The mode and options of the next run. A conversation goes on as its latest run did, so an example's
 * options end with its conversation. A new one takes the URL's mode, or else the workspace's.
 */
export function useMode(workspace: StoredWorkspace, latest: RunSummary | undefined) {
  const asked = useUrlState("mode");
  const mode = latest?.mode ?? MODES.find((each) => each === asked) ?? workspace.mode ?? "chat";
  const key = `options:${latest?.conversationId ?? `${workspace.id}:${mode}`}`;
  const [options = latest?.options ?? {}, setOptions] = useStoredState<RunOptions>("session", key);
  return { mode, options, setOptions };
}
