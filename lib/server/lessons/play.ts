import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { CheckResult, LessonHeading, LessonRunRequest } from "../../contract/lessons.ts";
import { type KnobValues, type Lesson, lessonSchema } from "../../lessons/schema.ts";
import { setupOf } from "../../lessons/setup.ts";
import { SHIPPED_LESSONS } from "../../samples/lessons/index.ts";
import { findLesson, listLessons } from "../../store/lessons.ts";
import { runConfigOf, workspaceSchema } from "../../workspace/schema.ts";
import { notFound } from "../errors.ts";
import { parseInput } from "../request.ts";
import { startRunUnder } from "../runs/start.ts";
import type { Services } from "../services.ts";
import { orRefusal } from "./jobs.ts";

/** The workspace id that lessons' runs are stored under. No real workspace has it. */
const LESSON_WORKSPACE = "lessons";

export async function getLessons({ db }: Services): Promise<{ lessons: LessonHeading[] }> {
  const shipped = SHIPPED_LESSONS.map(({ id, title, summary }) => ({ id, title, summary }));
  return { lessons: [...shipped, ...(await listLessons(db))] };
}

async function anyLesson({ db }: Services, id: string): Promise<Lesson> {
  const shipped = SHIPPED_LESSONS.find((each) => each.id === id);
  if (shipped) return shipped;
  const { lesson, revision } = (await findLesson(db, id)) ?? notFound("lesson", id);
  return { ...lesson, id, revision };
}

export async function getLesson(services: Services, id: string): Promise<Lesson> {
  const lesson = await anyLesson(services, id);
  if (lesson.revision) return lesson;
  const logged = lesson.checks.flatMap((check) => ("tool" in check ? check.tool : []));
  const shown =
    logged.length > 0 && (await services.threads.run("showSampleLog", setupOf(lesson, {}), logged));
  // Parsing drops what only its runs need, such as mocks and virtual files.
  return lessonSchema.parse({ ...lesson, ...shown });
}

export async function checkLesson(
  services: Services,
  id: string,
  settings: KnobValues,
): Promise<{ results: CheckResult[] }> {
  const lesson = await anyLesson(services, id);
  const judged: (CheckResult | null)[] = lesson.checks.every((check) => "prompt" in check)
    ? lesson.checks.map(() => null)
    : parseExact(await services.threads.run("judgeLesson", stringifyExact(lesson), settings));
  const results = judged.map(
    async (result, check) =>
      result ?? { runId: (await startLessonRun(services, id, { check, settings })).id },
  );
  return { results: await Promise.all(results) };
}

/** Starts an ordinary run with the simulated model, under a lesson's own catalog as the learner has changed it. */
export async function startLessonRun(
  services: Services,
  id: string,
  request: LessonRunRequest,
): ReturnType<typeof startRunUnder> {
  const lesson = await anyLesson(services, id);
  const check = lesson.checks[request.check];
  const {
    prompt,
    mode = "chat",
    fault,
  } = check && "prompt" in check ? check : notFound("run for check", String(request.check));
  const { options, ...workspace } = orRefusal(() => setupOf(lesson, request.settings));
  const config = runConfigOf(parseInput(workspaceSchema, { name: lesson.title, ...workspace }));
  return startRunUnder(services, config, { workspaceId: LESSON_WORKSPACE, prompt, mode, options, fault });
}
