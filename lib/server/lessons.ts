import type { LessonRunRequest } from "../contract/lessons.ts";
import { LESSONS } from "../samples/lessons/index.ts";
import { LESSON_WORKSPACE, setupOf } from "../samples/lessons/lesson.ts";
import { runConfigOf, workspaceSchema } from "../workspace/schema.ts";
import { notFound } from "./errors.ts";
import { parseInput } from "./request.ts";
import { startRunUnder } from "./runs/start.ts";
import type { Services } from "./services.ts";

/** Starts an ordinary run with the simulated model, under a lesson's own catalog as the learner has changed it. */
export function startLessonRun(
  services: Services,
  id: string,
  request: LessonRunRequest,
): ReturnType<typeof startRunUnder> {
  const lesson = LESSONS.find((each) => each.id === id) ?? notFound("lesson", id);
  const {
    prompt,
    mode = "chat",
    fault,
  } = lesson.checks[request.check] ?? notFound("check", String(request.check));
  const { options, ...workspace } = setupOf(lesson, request.settings);
  const config = runConfigOf(parseInput(workspaceSchema, workspace));
  return startRunUnder(services, config, { workspaceId: LESSON_WORKSPACE, prompt, mode, options, fault });
}
