import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { LessonEdit, LessonHeading } from "../../contract/lessons.ts";
import { writeLessonFile } from "../../lessons/file.ts";
import type { OwnLesson } from "../../lessons/schema.ts";
import { findLesson, insertLesson, removeLesson, replaceLesson } from "../../store/lessons.ts";
import { download, fileNameFor } from "../download.ts";
import { ApiError, notFound } from "../errors.ts";
import type { Services } from "../services.ts";

async function ownLesson({ db }: Services, id: string): Promise<OwnLesson> {
  return (await findLesson(db, id))?.lesson ?? notFound("team lesson", id);
}

export async function createLesson({ db, threads }: Services, lesson: OwnLesson): Promise<LessonHeading> {
  await threads.run("vetLesson", stringifyExact(lesson));
  return insertLesson(db, lesson);
}

export async function editLesson(
  services: Services,
  id: string,
  { revision, ...edit }: LessonEdit,
): Promise<LessonHeading> {
  const lesson = { ...(await ownLesson(services, id)), ...edit };
  await services.threads.run("vetLesson", stringifyExact(lesson));
  const saved = await replaceLesson(services.db, id, revision, lesson);
  if (saved) return saved;
  throw new ApiError("edit-conflict", "Somebody has changed this lesson since you began to edit it.");
}

export async function deleteLesson(services: Services, id: string): Promise<{ id: string }> {
  await ownLesson(services, id);
  await removeLesson(services.db, id);
  return { id };
}

export async function exportLesson(services: Services, id: string): Promise<Response> {
  const lesson = await ownLesson(services, id);
  return download(writeLessonFile(lesson), "application/json", `${fileNameFor(lesson.title)}.lesson.json`);
}

export async function importLesson(services: Services, file: Uint8Array): Promise<LessonHeading> {
  return createLesson(services, parseExact(await services.threads.run("readLesson", file)));
}
