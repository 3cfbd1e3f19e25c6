import { findCaseRequestSchema } from "@/lib/api/cases.ts";
import { findCase } from "@/lib/server/cases.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  findCase(services, params.id, await readJson(request, findCaseRequestSchema)),
);
