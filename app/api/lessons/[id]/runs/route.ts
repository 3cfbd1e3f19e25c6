import { RUNS } from "@/lib/contract/operations/runs.ts";
import { startLessonRun } from "@/lib/server/lessons.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(RUNS.startLessonRun, ({ params, body, services }) =>
  startLessonRun(services, params.id, body),
);
