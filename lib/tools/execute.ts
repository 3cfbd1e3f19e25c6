import type { JsonObject } from "../base/json/value.ts";
import type { Files, WorkspaceTool } from "../workspace/schema.ts";
import { runBuiltin } from "./builtin.ts";
import type { McpCall } from "./mcp/connection.ts";
import { runMock } from "./mock.ts";
import { failed, messageOf, type ToolOutcome } from "./outcome.ts";

export type CallMcp = (server: string, call: McpCall, signal: AbortSignal) => Promise<ToolOutcome>;

/** Only a host that holds MCP connections can supply `callMcp`. */
type ToolContext = { files: Files; signal: AbortSignal; callMcp?: CallMcp };

/** Runs a tool. A failure is a value: the promise rejects only when the signal aborts, with its reason. */
export async function executeTool(
  tool: WorkspaceTool,
  args: JsonObject,
  context: ToolContext,
): Promise<ToolOutcome> {
  const { behavior } = tool;
  const { signal } = context;
  signal.throwIfAborted();
  const outcome = await start(tool, args, context).catch(
    (error: unknown): ToolOutcome => ({
      ok: false,
      error: messageOf(error),
      mocked: !behavior || behavior.type === "mock",
    }),
  );
  signal.throwIfAborted();
  return outcome;
}

async function start(
  { name, parameters, behavior }: WorkspaceTool,
  args: JsonObject,
  { files, signal, callMcp }: ToolContext,
): Promise<ToolOutcome> {
  if (behavior?.type === "builtin") return runBuiltin(behavior.name, args, files);
  if (behavior?.type !== "mcp") return runMock(name, behavior?.responses ?? [], args, signal);
  if (!callMcp) return failed("MCP servers cannot be reached from here");
  return callMcp(behavior.server, { name: behavior.tool, arguments: args, parameters }, signal);
}
