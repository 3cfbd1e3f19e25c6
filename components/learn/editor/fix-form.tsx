import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId, useMemo } from "react";
import { attemptsOf } from "@/lib/events/attempts.ts";
import { timelineOf } from "@/lib/events/timeline.ts";
import { flawOf } from "@/lib/lessons/checks.ts";
import { api } from "../../data/api.ts";
import { typingPause } from "../../data/typing-pause.ts";
import { Notice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { CallCheckField } from "./call-check-field.tsx";
import type { FormProps } from "./draft.ts";
import { KnobList } from "./knob-list.tsx";
import { TextField } from "./text-field.tsx";

export function FixForm(props: FormProps) {
  const {
    draft: { knobs, checks },
    material,
  } = props;
  const calls = useMemo(
    () =>
      attemptsOf(timelineOf(material.recording.events)).flatMap(({ proposed, verdict }) =>
        verdict && !proposed.refused ? proposed : [],
      ),
    [material.recording],
  );
  const trial = useQuery({
    queryKey: ["lesson-trial", useId(), knobs],
    async queryFn({ signal }) {
      await typingPause();
      return (await api("POST", "/api/lesson-trials", { body: { ...material, knobs }, signal })).calls;
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
  });
  const flaw = trial.error?.message ?? (trial.data && flawOf(checks, trial.data));

  if (calls.length === 0) {
    return (
      <div className="mx-auto flex w-full max-w-2xl flex-col gap-4 px-4 py-6">
        <Notice>This run has no tool call to check, so the lesson ends once it has been watched.</Notice>
        <TextField {...props} name="takeaway" />
      </div>
    );
  }
  return (
    <div className="relative grid min-h-0 flex-1 grid-cols-1 overflow-y-auto max-lg:content-start lg:grid-cols-2">
      <div className="relative flex flex-col gap-4 bg-surface p-5 max-lg:border-b lg:overflow-y-auto lg:border-r">
        <TextField {...props} name="task" hint="What the learner is to achieve" />
        <KnobList {...props} called={calls.map(({ name }) => name)} />
        <TextField {...props} name="hint" />
        <TextField {...props} name="takeaway" hint="Shown once the check passes" />
      </div>
      <div className="relative p-5 lg:overflow-y-auto">
        <Section title="The check" className="gap-3!">
          <p className="text-muted">
            The validator judges the recorded calls under the learner's settings. Check a good call too, so
            that refusing everything is no solution.
          </p>
          <Notice tone={flaw ? "warn" : trial.isFetching ? "neutral" : "ok"}>
            {flaw ??
              (trial.isFetching
                ? "Trying the check…"
                : "The check fails at the start, and passes with your solution.")}
          </Notice>
          <ol aria-label="Recorded calls" className="flex flex-col gap-3">
            {calls.map((call, index) => (
              <CallCheckField
                key={call.callId}
                {...props}
                call={call}
                number={index + 1}
                tried={trial.data?.[index]}
              />
            ))}
          </ol>
        </Section>
      </div>
    </div>
  );
}
