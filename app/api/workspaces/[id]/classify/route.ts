import { INTENTS } from "@/lib/contract/operations/intents.ts";
import { classifyMessages } from "@/lib/server/classify.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(INTENTS.classifyMessages, ({ params, body, request, services }) =>
  classifyMessages(services, params.id, body.messages, request.signal),
);
