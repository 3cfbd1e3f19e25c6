import { addCasesRequestSchema, changeCasesRequestSchema } from "@/lib/api/cases.ts";
import { addCases, changeCases, getCases } from "@/lib/server/cases.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ params, services }) => getCases(services, params.id));

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  addCases(services, params.id, await readJson(request, addCasesRequestSchema)),
);

export const PATCH = route<{ id: string }>(async ({ request, params, services }) =>
  changeCases(services, params.id, await readJson(request, changeCasesRequestSchema)),
);
