import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { deleteLesson, editLesson } from "@/lib/server/lessons/edit.ts";
import { getLesson } from "@/lib/server/lessons/play.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(LESSONS.getLesson, ({ params, services }) => getLesson(services, params.id));

export const PATCH = implement(LESSONS.editLesson, ({ params, body, services }) =>
  editLesson(services, params.id, body),
);

export const DELETE = implement(LESSONS.deleteLesson, ({ params, services }) =>
  deleteLesson(services, params.id),
);
