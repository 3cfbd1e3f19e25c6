import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { actOnServer } from "@/lib/server/mcp/actions.ts";
import { getMcpOverview } from "@/lib/server/mcp/overview.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(WORKSPACES.listMcpServers, ({ params, services }) =>
  getMcpOverview(services, params.id),
);

export const POST = implement(WORKSPACES.changeMcpServer, ({ params, body, services }) =>
  actOnServer(services, params.id, body),
);
