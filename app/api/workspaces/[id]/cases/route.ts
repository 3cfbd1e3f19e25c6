import { TUNING } from "@/lib/contract/operations/tuning.ts";
import { addCases, changeCases, getCases } from "@/lib/server/cases.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(TUNING.listCases, ({ params, services }) => getCases(services, params.id));

export const POST = implement(TUNING.addCases, ({ params, body, services }) =>
  addCases(services, params.id, body),
);

export const PATCH = implement(TUNING.changeCases, ({ params, body, services }) =>
  changeCases(services, params.id, body),
);
