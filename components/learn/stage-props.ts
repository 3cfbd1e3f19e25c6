import type { Lesson } from "@/lib/samples/lessons/lesson.ts";
import type { Progress } from "./progress.ts";

export type StageProps = { lesson: Lesson; progress: Progress; update(changes: Progress): void };
