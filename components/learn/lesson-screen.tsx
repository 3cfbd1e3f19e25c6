"use client";

import { RotateCcw, Signpost } from "lucide-react";
import { useParams } from "next/navigation";
import { LESSONS } from "@/lib/samples/lessons/index.ts";
import type { Lesson } from "@/lib/samples/lessons/lesson.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { ButtonLink, IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ScreenBar } from "../ui/screen-bar.tsx";
import { FixStage } from "./fix-stage.tsx";
import { PredictStage } from "./predict-stage.tsx";
import { type LessonStage, useProgress } from "./progress.ts";
import { WatchStage } from "./watch-stage.tsx";

const STAGES: Record<LessonStage, string> = { predict: "Predict", watch: "Watch", fix: "Fix" };

export function LessonScreen() {
  const { id } = useParams<{ id: string }>();
  const lesson = LESSONS.find((each) => each.id === id);
  if (lesson) return <OpenLesson key={id} lesson={lesson} />;
  return (
    <EmptyState
      icon={Signpost}
      title="There is no such lesson"
      action={<ButtonLink href="/learn">See all lessons</ButtonLink>}
    >
      Check the address, or pick one from the list.
    </EmptyState>
  );
}

function OpenLesson({ lesson }: { lesson: Lesson }) {
  const { progress, update, reset } = useProgress(lesson.id);
  const { stage = "predict", runId } = progress;
  const props = { lesson, progress, update };

  return (
    <>
      <ScreenBar
        title={`${LESSONS.indexOf(lesson) + 1}. ${lesson.title}`}
        back={{ label: "Lessons", href: hrefIn(useUrlState("w"), "/learn") }}
      >
        <ol aria-label="Stages" className="flex gap-1">
          {(Object.keys(STAGES) as LessonStage[]).map((each, index) => (
            <li key={each}>
              <button
                type="button"
                disabled={each !== "predict" && !runId}
                aria-current={each === stage ? "step" : undefined}
                onClick={() => update({ stage: each })}
                className="h-7 rounded-md px-2.5 text-xs font-medium text-muted enabled:hover:bg-sunken disabled:opacity-50 aria-[current]:bg-accent-soft aria-[current]:text-accent"
              >
                {index + 1} {STAGES[each]}
              </button>
            </li>
          ))}
        </ol>
        <IconButton icon={RotateCcw} label="Start this lesson over" disabled={!runId} onClick={reset} />
      </ScreenBar>
      {stage === "predict" || !runId ? (
        <PredictStage {...props} />
      ) : stage === "watch" ? (
        <WatchStage {...props} runId={runId} />
      ) : (
        <FixStage {...props} />
      )}
    </>
  );
}
