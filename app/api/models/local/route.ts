import { SERVER } from "@/lib/contract/operations/server.ts";
import { listLocalModels, removeModel } from "@/lib/server/local-models.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(SERVER.listLocalModels, ({ services }) => listLocalModels(services));

export const DELETE = implement(SERVER.removeLocalModel, async ({ query, services }) => {
  await removeModel(services, query.id);
  return {};
});
