import { INTENTS } from "@/lib/contract/operations/intents.ts";
import { embedTexts } from "@/lib/server/embeddings/actions.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(INTENTS.embedTexts, ({ params, body, services }) =>
  embedTexts(services, params.id, body.texts),
);
