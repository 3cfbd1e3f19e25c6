import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { RunOptions } from "@/lib/events/schema.ts";

export type ControlsProps = {
  workspace: StoredWorkspace;
  options: RunOptions;
  onChange(options: RunOptions): void;
};
