import { SERVER } from "@/lib/contract/operations/server.ts";
import { lookUpModel } from "@/lib/server/local-models.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(SERVER.lookUpLocalModel, ({ body, services }) =>
  lookUpModel(services, body.id),
);
