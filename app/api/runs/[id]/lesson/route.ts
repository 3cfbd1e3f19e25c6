import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { materialOf } from "@/lib/server/lessons/material.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(LESSONS.getLessonMaterial, ({ params, services }) =>
  materialOf(services, params.id),
);
