import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { LessonHeading } from "../contract/lessons.ts";
import type { OwnLesson } from "../lessons/schema.ts";
import { newId } from "./ids.ts";
import type { Database, Tables } from "./tables.ts";

const HEADING = ["id", "revision", "heading"] as const;

function headingOf({ heading, ...row }: Omit<Tables["lessons"], "document">): LessonHeading {
  return { ...row, ...JSON.parse(heading) };
}

function columnsOf(lesson: OwnLesson) {
  const { title, summary } = lesson;
  return { heading: JSON.stringify({ title, summary }), document: stringifyExact(lesson) };
}

/** Oldest first. */
export async function listLessons(db: Database): Promise<LessonHeading[]> {
  return (await db.selectFrom("lessons").select(HEADING).orderBy("id").execute()).map(headingOf);
}

export async function findLesson(
  db: Database,
  id: string,
): Promise<{ lesson: OwnLesson; revision: number } | undefined> {
  const row = await db
    .selectFrom("lessons")
    .select(["revision", "document"])
    .where("id", "=", id)
    .executeTakeFirst();
  return row && { lesson: parseExact(row.document), revision: row.revision };
}

export async function insertLesson(db: Database, lesson: OwnLesson): Promise<LessonHeading> {
  const row = { id: newId("lesson"), revision: 1, ...columnsOf(lesson) };
  await db.insertInto("lessons").values(row).execute();
  return { id: row.id, revision: row.revision, title: lesson.title, summary: lesson.summary };
}

/** Changes nothing, and gives nothing, unless the lesson is still at this revision. */
export async function replaceLesson(
  db: Database,
  id: string,
  revision: number,
  lesson: OwnLesson,
): Promise<LessonHeading | undefined> {
  const row = await db
    .updateTable("lessons")
    .set({ revision: revision + 1, ...columnsOf(lesson) })
    .where("id", "=", id)
    .where("revision", "=", revision)
    .returning(HEADING)
    .executeTakeFirst();
  return row && headingOf(row);
}

export async function removeLesson(db: Database, id: string): Promise<void> {
  await db.deleteFrom("lessons").where("id", "=", id).execute();
}
