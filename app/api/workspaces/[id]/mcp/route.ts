import { mcpActionSchema } from "@/lib/api/mcp.ts";
import { actOnServer } from "@/lib/server/mcp/actions.ts";
import { getMcpOverview } from "@/lib/server/mcp/overview.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ params, services }) => getMcpOverview(services, params.id));

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  actOnServer(services, params.id, await readJson(request, mcpActionSchema)),
);
