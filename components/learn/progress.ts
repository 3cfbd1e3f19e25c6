import { useCallback } from "react";
import type { CheckResult } from "@/lib/contract/lessons.ts";
import type { KnobValues, Lesson } from "@/lib/lessons/schema.ts";
import { readStored, useStoredState, writeStored } from "../data/use-stored-state.ts";
import type { LessonStage } from "./stage-tabs.tsx";

/** How far someone is in a lesson. It is kept in their browser, so learners who share a server each have their own. */
export type LessonProgress = {
  stage?: LessonStage;
  prediction?: number;
  /** The run that is watched, unless the lesson has a recording, and the position in its replay. */
  runId?: string;
  position?: number;
  settings?: KnobValues;
  /** The latest results of the checks, with the settings and the revision of the lesson that they are for. */
  tried?: { results: CheckResult[]; settings: KnobValues; revision?: number };
  isDone?: boolean;
};

export type StageProps = { lesson: Lesson; progress: LessonProgress; update(changes: LessonProgress): void };

export function useProgress(lessonId: string) {
  const key = `lesson:${lessonId}`;
  const [progress = {}, replace] = useStoredState<LessonProgress>("local", key);
  const update = useCallback(
    (changes: LessonProgress) =>
      writeStored("local", key, { ...readStored<LessonProgress>("local", key), ...changes }),
    [key],
  );
  return { progress, update, reset: () => replace(undefined) };
}
