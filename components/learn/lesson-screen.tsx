"use client";

import { RotateCcw, Signpost } from "lucide-react";
import { useParams } from "next/navigation";
import type { Lesson } from "@/lib/lessons/schema.ts";
import { hasCode } from "../data/api.ts";
import { ButtonLink, IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { ScreenBar } from "../ui/screen-bar.tsx";
import { FixStage } from "./fix-stage.tsx";
import { LessonMenu } from "./lesson-menu.tsx";
import { isOwn, useHref, useLesson } from "./lessons.ts";
import { PredictStage } from "./predict-stage.tsx";
import { useProgress } from "./progress.ts";
import { StageTabs } from "./stage-tabs.tsx";
import { WatchStage } from "./watch-stage.tsx";

const STAGES = { predict: PredictStage, watch: WatchStage, fix: FixStage };

export function LessonScreen() {
  const { id } = useParams<{ id: string }>();
  const query = useLesson(id);
  if (hasCode(query.error, "not-found")) {
    return (
      <EmptyState
        icon={Signpost}
        title="There is no such lesson"
        action={<ButtonLink href="/learn">See all lessons</ButtonLink>}
      >
        It may have been deleted. Check the address, or pick one from the list.
      </EmptyState>
    );
  }
  return query.data ? (
    <OpenLesson key={id} lesson={query.data} />
  ) : (
    <QueryFallback query={query} label="Loading the lesson" />
  );
}

function OpenLesson({ lesson }: { lesson: Lesson }) {
  const { progress, update, reset } = useProgress(lesson.id);
  const { stage = "predict" } = progress;
  const isBegun = progress.position !== undefined;
  const Stage = STAGES[stage];

  return (
    <>
      <ScreenBar title={lesson.title} back={{ label: "Lessons", href: useHref("/learn") }}>
        <StageTabs stage={stage} isLocked={!isBegun} onChange={(next) => update({ stage: next })} />
        <IconButton icon={RotateCcw} label="Start this lesson over" disabled={!isBegun} onClick={reset} />
        {isOwn(lesson) && <LessonMenu lesson={lesson} />}
      </ScreenBar>
      <Stage lesson={lesson} progress={progress} update={update} />
    </>
  );
}
