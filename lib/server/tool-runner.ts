import { type CallMcp, executeTool } from "../tools/execute.ts";
import { failed } from "../tools/outcome.ts";
import type { RunConfig } from "../workspace/schema.ts";
import type { Services } from "./services.ts";

/** `executeTool`, able to reach the MCP servers of a workspace or of a run's snapshot. It asks for no approval. */
export function toolRunner({ mcp }: Services, config: Pick<RunConfig, "mcpServers">): typeof executeTool {
  const callMcp: CallMcp = async (name, call, signal) => {
    const server = config.mcpServers.find((each) => each.name === name);
    if (!server)
      return failed(`This workspace has no MCP server named '${name}'. Connect it in the Catalog.`);
    const result = await mcp.use(server, async (connection) => {
      const answered = await connection.callTool(call, signal);
      // Giving up on a call says nothing about the state of its server.
      signal.throwIfAborted();
      return answered.ok || answered.unauthorized
        ? answered
        : { ...answered, error: `${answered.error}\n${IN_DOUBT}` };
    });
    return result.ok ? result.value : failed(result.error);
  };
  return (tool, args, context) => executeTool(tool, args, { ...context, callMcp });
}

const IN_DOUBT = "The call may have taken effect, and was not sent again.";
