import type { Lesson } from "@/lib/samples/lessons/lesson.ts";
import type { LessonProgress } from "./progress.ts";

export type StageProps = { lesson: Lesson; progress: LessonProgress; update(changes: LessonProgress): void };
