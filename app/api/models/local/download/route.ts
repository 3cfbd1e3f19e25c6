import { SERVER } from "@/lib/contract/operations/server.ts";
import { fetchModel, pauseModel } from "@/lib/server/local-models.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(SERVER.fetchLocalModel, ({ body, services }) => fetchModel(services, body.id));

export const DELETE = implement(SERVER.pauseLocalModel, ({ query, services }) =>
  pauseModel(services, query.id),
);
