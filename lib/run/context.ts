import type { Toolbox } from "../agent/toolbox.ts";
import type { ModelRequest } from "../events/model.ts";
import type { EventOf } from "../events/schema.ts";
import type { Timeline } from "../events/timeline.ts";
import type { Journal } from "../guard/journal.ts";
import type { ModelHandle } from "../models/handle.ts";
import type { executeTool } from "../tools/execute.ts";
import type { Embed } from "../validator/index.ts";
import type { RunConfig } from "../workspace/schema.ts";

/** What the loop needs from whoever hosts it. */
export type RunHost = {
  config: RunConfig;
  /** The earlier runs of the conversation, oldest first. */
  past: readonly Timeline[];
  /** `undefined` when the user plays the model. */
  model: ModelHandle | undefined;
  /** For the `meaning` matcher. A run needs it only until its intent is recorded. */
  embed?: Embed;
  journal: Journal;
  signal: AbortSignal;
  execute: typeof executeTool;
  /** The configuration with the tools that its MCP servers list by now. Without it, a run keeps its tools. */
  followTools?(config: RunConfig): Promise<RunConfig>;
  /** Keeps what the model was sent in a step. It is too large and repetitive to be an event. */
  keepRequest(step: number, request: ModelRequest): Promise<void>;
};

export type RunContext = RunHost & { start: EventOf<"run-started">; toolbox: Toolbox };

/** The conversation so far, this run included. */
export function timelinesOf({ past, journal }: RunHost): Timeline[] {
  return [...past, journal.timeline];
}
