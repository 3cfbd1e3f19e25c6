import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { RunOptions } from "@/lib/events/schema.ts";

/** The props of a mode's controls, which edit the options of the next run. */
export type ControlsProps = {
  workspace: StoredWorkspace;
  options: RunOptions;
  onChange(options: RunOptions): void;
};
