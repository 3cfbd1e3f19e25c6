import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { importLesson } from "@/lib/server/lessons/edit.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(LESSONS.importLesson, ({ body, services }) => importLesson(services, body));
