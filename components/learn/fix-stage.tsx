import { useQueries } from "@tanstack/react-query";
import { ArrowRight, Play } from "lucide-react";
import { useEffect } from "react";
import { isSame } from "@/lib/base/json/value.ts";
import { timelineOf } from "@/lib/events/timeline.ts";
import { LESSONS } from "@/lib/samples/lessons/index.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { runEventsQuery } from "../replay/use-run-events.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { CheckResult, type CheckStatus } from "./check-result.tsx";
import { KnobField } from "./knob-field.tsx";
import { useLessonRuns } from "./progress.ts";
import type { StageProps } from "./stage-props.ts";

export function FixStage({ lesson, progress: { settings = {}, attempt }, update }: StageProps) {
  const { checks, knobs } = lesson;
  const start = useLessonRuns(lesson);
  const runs = useQueries({ queries: (attempt?.runIds ?? []).map(runEventsQuery) });
  const statuses = checks.map((check, index): CheckStatus => {
    const events = runs[index]?.data?.events;
    if (!events) return "unchecked";
    const timeline = timelineOf(events);
    return !timeline.end ? "running" : check.passes(timeline) ? "passed" : "failed";
  });
  const isSolved = statuses.every((status) => status === "passed");
  useEffect(() => {
    if (isSolved) update({ isDone: true });
  }, [isSolved, update]);

  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  const onward = hrefIn(useUrlState("w"), next ? `/learn/${next.id}` : "/learn");
  const check = (): void =>
    start.mutate(
      { checks: [...checks.keys()], settings },
      { onSuccess: (runIds) => update({ attempt: { runIds, settings } }) },
    );

  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto lg:flex-row">
      <div className="flex shrink-0 flex-col gap-4 bg-surface p-5 max-lg:border-b lg:w-96 lg:overflow-y-auto lg:border-r">
        <h2 className="text-lg font-semibold tracking-tight">
          <InlineCode text={lesson.task} />
        </h2>
        {[...new Set(knobs.map(({ area }) => area))].map((area) => (
          <Section key={area} title={area} className="gap-3!">
            {knobs
              .filter((knob) => knob.area === area)
              .map((knob) => (
                <KnobField
                  key={knob.id}
                  knob={knob}
                  value={settings[knob.id] ?? knob.initial}
                  onChange={(value) => update({ settings: { ...settings, [knob.id]: value } })}
                />
              ))}
          </Section>
        ))}
        <ErrorNotice error={start.error} />
        <Button
          variant="primary"
          icon={Play}
          busy={start.isPending}
          disabled={statuses.includes("running")}
          onClick={check}
        >
          Run the {checks.length > 1 ? "checks" : "check"}
        </Button>
        {statuses.includes("failed") && !statuses.includes("running") && (
          <Notice tone="warn">
            Not yet: {statuses.filter((status) => status === "passed").length} of {checks.length} passed. The
            runs show why.
          </Notice>
        )}
        <Disclosure summary="A hint">
          <p className="text-muted">{lesson.hint}</p>
        </Disclosure>
      </div>
      <div className="relative min-w-0 flex-1 lg:overflow-y-auto">
        <div className="mx-auto flex max-w-4xl flex-col gap-3 p-4 sm:p-5">
          {isSolved && (
            <section
              aria-label="Lesson complete"
              className="flex flex-col items-start gap-2 rounded-xl border border-ok/40 bg-ok-soft p-4"
            >
              <h2 className="text-lg font-semibold text-ok">Lesson complete</h2>
              <p className="text-base">{lesson.takeaway}</p>
              <ButtonLink variant="primary" href={onward}>
                {next ? `Next: ${next.title}` : "Back to the lessons"} <ArrowRight aria-hidden />
              </ButtonLink>
            </section>
          )}
          {attempt && !isSame(attempt.settings, settings) && (
            <Notice>These runs are from before your latest change.</Notice>
          )}
          <ol aria-label="Checks" className="flex flex-col gap-3">
            {checks.map((each, index) => (
              <CheckResult
                key={each.goal}
                check={each}
                status={statuses[index] ?? "unchecked"}
                runId={attempt?.runIds[index]}
              />
            ))}
          </ol>
        </div>
      </div>
    </div>
  );
}
