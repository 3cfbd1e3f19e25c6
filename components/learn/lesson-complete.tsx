import { ArrowRight } from "lucide-react";
import { useEffect } from "react";
import { ButtonLink } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { isOwn, useHref, useLessons } from "./lessons.ts";
import type { StageProps } from "./progress.ts";

/** Showing this marks the lesson as done. */
export function LessonComplete({ lesson, update }: StageProps) {
  useEffect(() => update({ isDone: true }), [update]);
  const series = (useLessons().data ?? []).filter((each) => isOwn(each) === isOwn(lesson));
  const next = series[series.findIndex(({ id }) => id === lesson.id) + 1];
  return (
    <section
      aria-label="Lesson complete"
      className="flex flex-col items-start gap-2 rounded-xl border border-ok/40 bg-ok-soft p-4"
    >
      <h2 className="text-lg font-semibold text-ok">Lesson complete</h2>
      <p className="text-base whitespace-pre-wrap wrap-anywhere empty:hidden">
        <InlineCode text={lesson.takeaway} />
      </p>
      <ButtonLink
        variant="primary"
        href={useHref(next ? `/learn/${next.id}` : "/learn")}
        className="max-w-full"
      >
        <span className="truncate">{next ? `Next: ${next.title}` : "Back to the lessons"}</span>{" "}
        <ArrowRight aria-hidden />
      </ButtonLink>
    </section>
  );
}
