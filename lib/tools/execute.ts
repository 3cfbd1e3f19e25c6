import type { JsonObject } from "../validator/json/value.ts";
import type { Files, WorkspaceTool } from "../workspace/schema.ts";
import { runBuiltin } from "./builtin.ts";
import { runMock } from "./mock.ts";
import type { ToolOutcome } from "./outcome.ts";

export type { ToolOutcome };

export type ToolContext = { files: Files; signal: AbortSignal };

/** Runs a tool. A failure is a value: the promise rejects only when the signal aborts, with its reason. */
export async function executeTool(
  tool: WorkspaceTool,
  args: JsonObject,
  { files, signal }: ToolContext,
): Promise<ToolOutcome> {
  const { behavior } = tool;
  signal.throwIfAborted();
  const running =
    behavior?.type === "builtin"
      ? runBuiltin(behavior.name, args, files)
      : runMock(tool.name, behavior?.responses ?? [], args, signal);
  const outcome = await running.catch(
    (error: unknown): ToolOutcome => ({
      ok: false,
      error: error instanceof Error ? error.message : String(error),
      mocked: behavior?.type !== "builtin",
    }),
  );
  signal.throwIfAborted();
  return outcome;
}
