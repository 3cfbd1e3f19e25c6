import { INTENTS } from "@/lib/contract/operations/intents.ts";
import { cancelDownload, startDownload } from "@/lib/server/embeddings/actions.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(INTENTS.startModelDownload, ({ params, services }) =>
  startDownload(services, params.id),
);

export const DELETE = implement(INTENTS.cancelModelDownload, ({ params, services }) =>
  cancelDownload(services, params.id),
);
