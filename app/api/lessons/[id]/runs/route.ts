import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { startLessonRun } from "@/lib/server/lessons/play.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(LESSONS.startLessonRun, ({ params, body, services }) =>
  startLessonRun(services, params.id, body),
);
