import { useMutation } from "@tanstack/react-query";
import { useCallback } from "react";
import type { Lesson, Settings } from "@/lib/samples/lessons/lesson.ts";
import { api } from "../data/api.ts";
import { readStored, useStoredState, writeStored } from "../data/use-stored-state.ts";
import { runInThisTab } from "../modes/code/this-tab.ts";

export type LessonStage = "predict" | "watch" | "fix";

/** How far someone is in a lesson. It is kept in their browser, so learners who share a server each have their own. */
export type LessonProgress = {
  stage?: LessonStage;
  prediction?: number;
  /** The run that is watched, and the position in its replay. */
  runId?: string;
  position?: number;
  settings?: Settings;
  /** The latest runs of the checks, and the settings that they ran under. */
  attempt?: { runIds: string[]; settings: Settings };
  isDone?: boolean;
};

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

/** Starts the given checks of a lesson, and gives their runs' ids. */
export function useLessonRuns(lesson: Lesson) {
  return useMutation({
    mutationFn: ({ checks, settings }: { checks: number[]; settings: Settings }) =>
      Promise.all(
        checks.map(async (check) => {
          const { id } = await api("POST", "/api/lessons/{id}/runs", {
            params: { id: lesson.id },
            body: { check, settings },
          });
          if (lesson.checks[check]?.mode === "code") runInThisTab(id);
          return id;
        }),
      ),
  });
}
