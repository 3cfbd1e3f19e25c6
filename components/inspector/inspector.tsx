import { ScanSearch } from "lucide-react";
import { useState } from "react";
import type { Step } from "@/lib/events/timeline.ts";
import { asksModel, selectorOf } from "@/lib/modes/mission/vocabulary.ts";
import { type Run, useRun } from "../data/runs.ts";
import { type Row, selectedRow } from "../timeline/rows.ts";
import type { Selection } from "../timeline/selection.ts";
import { tokensOf } from "../timeline/usage.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatDuration } from "../ui/format.ts";
import { Tabs } from "../ui/tabs.tsx";
import { CallTab } from "./call-tab.tsx";
import { RecheckTab } from "./recheck-tab.tsx";
import { ReplyTab } from "./reply-tab.tsx";
import { SentTab } from "./sent-tab.tsx";

const STEP_TABS = { sent: "Sent to the model", reply: "Reply" };
const CALL_TABS = { call: "Call", recheck: "Edit and check", sent: "Sent to the model" };

type Tab = keyof typeof STEP_TABS | keyof typeof CALL_TABS;

export function Inspector({ selection }: { selection: Selection | undefined }) {
  const run = useRun(selection?.runId).data;
  const row = run && selectedRow(run.timeline, selection?.rowKey);
  if (run && row) return <RowInspector key={row.attempt ? "call" : "step"} run={run} row={row} />;
  return (
    <EmptyState icon={ScanSearch} title="Nothing to inspect yet">
      Pick a step or a call of a run to see exactly what the model was sent, and what it sent back.
    </EmptyState>
  );
}

function RowInspector({ run, row: { key, step, attempt } }: { run: Run; row: Row }) {
  const [tab, setTab] = useState<Tab>(attempt ? "call" : "sent");
  const { start } = run.timeline;
  const isMission = start?.mode === "mission";
  const wasAsked = !isMission || asksModel(selectorOf(start));
  return (
    <>
      <StepFigures step={step} of={run.timeline.steps.length} />
      <Tabs<Tab> label="Details" tabs={attempt ? CALL_TABS : STEP_TABS} value={tab} onChange={setTab}>
        <div key={`${run.id} ${key}`} className="flex flex-col gap-4 p-4">
          {tab === "sent" &&
            (wasAsked ? (
              <SentTab run={run} step={step} />
            ) : (
              <p className="text-muted">Nothing: no model was asked in this mission.</p>
            ))}
          {tab === "reply" && <ReplyTab step={step} />}
          {tab === "call" && attempt && <CallTab run={run} attempt={attempt} />}
          {tab === "recheck" && attempt && <RecheckTab run={run} attempt={attempt} />}
        </div>
      </Tabs>
    </>
  );
}

function StepFigures({ step, of }: { step: Step; of: number }) {
  const figures = {
    Step: `${step.number} of ${of}`,
    Time: step.end && formatDuration(step.end.at - step.startedAt),
    "Tokens in": tokensOf([step], "inputTokens"),
    "Tokens out": tokensOf([step], "outputTokens"),
  };
  return (
    <dl className="flex shrink-0 justify-between gap-3 px-4 pt-3 pb-1.5">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt className="text-2xs text-muted">{label}</dt>
          <dd
            className="font-mono"
            title={figure?.startsWith("~") ? "Estimated from the length of the text" : undefined}
          >
            {figure ?? "–"}
          </dd>
        </div>
      ))}
    </dl>
  );
}
