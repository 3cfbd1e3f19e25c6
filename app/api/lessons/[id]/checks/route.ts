import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { checkLesson } from "@/lib/server/lessons/play.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(LESSONS.checkLesson, ({ params, body, services }) =>
  checkLesson(services, params.id, body.settings),
);
