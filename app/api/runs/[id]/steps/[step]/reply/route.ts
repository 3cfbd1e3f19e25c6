import { handReplyRequestSchema } from "@/lib/api/requests.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { replyByHand } from "@/lib/server/runs/steer.ts";

export const POST = route<{ id: string; step: string }>(async ({ request, params, services }) =>
  replyByHand(services, params.id, params.step, await readJson(request, handReplyRequestSchema)),
);
