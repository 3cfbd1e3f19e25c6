import { lessonRunRequestSchema } from "@/lib/api/lessons.ts";
import { startLessonRun } from "@/lib/server/lessons.ts";
import { readJson } from "@/lib/server/request.ts";
import { created, route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(async ({ request, params, services }) =>
  created(await startLessonRun(services, params.id, await readJson(request, lessonRunRequestSchema))),
);
