import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { createLesson } from "@/lib/server/lessons/edit.ts";
import { getLessons } from "@/lib/server/lessons/play.ts";
import { implement } from "@/lib/server/route.ts";

export const GET = implement(LESSONS.listLessons, ({ services }) => getLessons(services));

export const POST = implement(LESSONS.createLesson, ({ body, services }) => createLesson(services, body));
