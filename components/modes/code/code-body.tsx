import { Play } from "lucide-react";
import type { Step } from "@/lib/events/timeline.ts";
import { type CodeAttempt, codeAttemptOf, stagesOf } from "@/lib/modes/code/attempt.ts";
import { codeIn } from "@/lib/modes/code/python/reply.ts";
import { FINDINGS } from "@/lib/modes/code/vocabulary.ts";
import type { Run } from "../../data/runs.ts";
import { Button } from "../../ui/button.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { PythonBlock } from "./python-block.tsx";
import { CodeStageStrip } from "./stage-strip.tsx";
import { runInThisTab, useThisTab } from "./this-tab.ts";

/** A step's code, under the stages that it has been through. */
export function CodeBody({ run, step }: { run: Run; step: Step }) {
  const attempt = codeAttemptOf(run.timeline, step.number);
  const { requested, finished, failure } = attempt;
  const hasEnded = run.timeline.end !== undefined;
  const isRunningHere = useThisTab(run.id) === "running" && attempt.claimed !== undefined && !finished;
  if (!step.text && !step.end) return null;
  const marks = new Map(
    finished?.findings
      .toReversed()
      .map(({ code, line }) => [line, FINDINGS[code].isError ? "bad" : "warn"] as const),
  );
  if (failure) marks.set(failure.line, "bad");
  const code = requested?.code ?? codeIn(step.text);

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <CodeStageStrip stages={stagesOf(step, attempt, isRunningHere)} hasEnded={hasEnded} />
        {requested && !finished && !hasEnded && <AttemptProgress run={run} attempt={attempt} />}
      </div>
      {failure?.code === "prose" ? (
        <Markdown text={step.text} />
      ) : (
        code && <PythonBlock code={code} label="the code" marks={marks} />
      )}
    </>
  );
}

function AttemptProgress({ run, attempt }: { run: Run; attempt: CodeAttempt }) {
  const here = useThisTab(run.id);
  if (here instanceof Error) return <ErrorNotice error={here} className="w-full" />;
  if (!here && !attempt.claimed) {
    return (
      <Button small icon={Play} onClick={() => runInThisTab(run.id)}>
        Run it in this tab
      </Button>
    );
  }
  const running = run.timeline.status === "waiting" ? "Paused for your approval" : "Running in this tab…";
  return (
    <span role="status" className="text-xs text-muted">
      {here === "starting" ? "Starting Python…" : here ? running : "Running in another tab…"}
    </span>
  );
}
