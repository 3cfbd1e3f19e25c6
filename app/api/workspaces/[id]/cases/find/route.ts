import { TUNING } from "@/lib/contract/operations/tuning.ts";
import { findCase } from "@/lib/server/cases.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(TUNING.findCase, ({ params, body, services }) =>
  findCase(services, params.id, body),
);
