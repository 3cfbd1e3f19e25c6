import { useMutation, useQueries } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { isSame } from "@/lib/base/json/value.ts";
import { timelineOf } from "@/lib/events/timeline.ts";
import { meets, outcomeOfRun, solutionOf } from "@/lib/lessons/checks.ts";
import type { KnobValues } from "@/lib/lessons/schema.ts";
import { labelOf, settingOf } from "@/lib/lessons/settings.ts";
import { api } from "../data/api.ts";
import { runInThisTab } from "../modes/code/this-tab.ts";
import { runEventsQuery } from "../replay/use-run-events.ts";
import { Button } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { CheckItem, type CheckStatus } from "./check-item.tsx";
import { KnobField } from "./knob-field.tsx";
import { LessonComplete } from "./lesson-complete.tsx";
import { runsCode } from "./lessons.ts";
import type { StageProps } from "./progress.ts";

export function FixStage(props: StageProps) {
  const {
    lesson,
    progress: { settings = {}, tried },
    update,
  } = props;
  const { id, revision, checks, knobs } = lesson;
  const results = tried && tried.revision === revision ? tried.results : [];
  const runIds = results.flatMap((result) => ("runId" in result ? result.runId : []));
  const runs = useQueries({ queries: runIds.map(runEventsQuery) });
  const statuses = checks.map((check, index): CheckStatus => {
    const result = results[index];
    if (result && "passed" in result) return result.passed ? "passed" : "failed";
    const events = result && runs[runIds.indexOf(result.runId)]?.data?.events;
    if (!events || !("prompt" in check)) return "unchecked";
    const timeline = timelineOf(events);
    return !timeline.end ? "running" : meets(outcomeOfRun(timeline), check.expect) ? "passed" : "failed";
  });
  const start = useMutation({
    mutationFn: (chosen: KnobValues) =>
      api("POST", "/api/lessons/{id}/checks", { params: { id }, body: { settings: chosen } }),
    onSuccess(reply, chosen) {
      for (const [index, result] of reply.results.entries())
        if ("runId" in result && runsCode(checks[index])) runInThisTab(result.runId);
      update({ tried: { ...reply, settings: chosen, revision } });
    },
  });
  if (checks.length === 0)
    return (
      <div className="mx-auto w-full max-w-3xl p-5">
        <LessonComplete {...props} />
      </div>
    );

  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto lg:flex-row">
      <div className="flex shrink-0 flex-col gap-4 bg-surface p-5 max-lg:border-b lg:w-96 lg:overflow-y-auto lg:border-r">
        <h2 className="text-lg font-semibold tracking-tight wrap-anywhere">
          <InlineCode text={lesson.task || "Change the settings until every check passes."} />
        </h2>
        {[...new Set(knobs.map((knob) => settingOf(knob).area))].map((area) => (
          <Section key={area} title={area} className="gap-3!">
            {knobs
              .filter((knob) => settingOf(knob).area === area)
              .map((knob) => (
                <KnobField
                  key={knob.id}
                  knob={knob}
                  label={labelOf(knob)}
                  value={settings[knob.id] ?? knob.start}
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
          onClick={() => start.mutate(settings)}
        >
          Run the {checks.length > 1 ? "checks" : "check"}
        </Button>
        {statuses.includes("failed") && !statuses.includes("running") && (
          <Notice tone="warn">
            Not yet: {statuses.filter((status) => status === "passed").length} of {checks.length} passed.
          </Notice>
        )}
        <Disclosure summary="A hint">
          <p className="whitespace-pre-wrap text-muted wrap-anywhere empty:hidden">
            <InlineCode text={lesson.hint} />
          </p>
          <Button small className="self-start" onClick={() => update({ settings: solutionOf(knobs) })}>
            Fill in the solution
          </Button>
        </Disclosure>
      </div>
      <div className="relative min-w-0 flex-1 lg:overflow-y-auto">
        <div className="mx-auto flex max-w-4xl flex-col gap-3 p-4 sm:p-5">
          {statuses.every((status) => status === "passed") && <LessonComplete {...props} />}
          {results.length > 0 && !isSame(tried?.settings, settings) && (
            <Notice>These results are from before your latest change.</Notice>
          )}
          <ol aria-label="Checks" className="flex flex-col gap-3">
            {checks.map((each, index) => (
              <CheckItem
                key={index}
                goal={each.goal}
                status={statuses[index] ?? "unchecked"}
                result={results[index]}
              />
            ))}
          </ol>
        </div>
      </div>
    </div>
  );
}
