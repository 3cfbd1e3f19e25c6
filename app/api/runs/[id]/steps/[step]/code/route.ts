import { pageMessageSchema } from "@/lib/api/code.ts";
import { hearPage } from "@/lib/server/code/page.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string; step: string }>(async ({ request, params, services }) =>
  hearPage(services, params.id, params.step, await readJson(request, pageMessageSchema)),
);
