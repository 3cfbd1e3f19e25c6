import { INTENTS } from "@/lib/contract/operations/intents.ts";
import { changeEmbedder, getEmbedder } from "@/lib/server/embeddings/actions.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(INTENTS.getEmbedder, ({ params, services }) => getEmbedder(services, params.id));

export const PATCH = implement(INTENTS.changeEmbedder, ({ params, body, services }) =>
  changeEmbedder(services, params.id, body),
);
