import { attendRequestSchema } from "@/lib/api/code.ts";
import { attend } from "@/lib/server/code/page.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  attend(services, params.id, (await readJson(request, attendRequestSchema)).after),
);
