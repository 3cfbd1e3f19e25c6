import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { exportLesson } from "@/lib/server/lessons/edit.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(LESSONS.exportLesson, ({ params, services }) =>
  exportLesson(services, params.id),
);
