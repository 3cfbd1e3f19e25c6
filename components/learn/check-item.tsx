import { Check, Minus, X } from "lucide-react";
import { plural } from "@/lib/base/text.ts";
import type { CheckResult } from "@/lib/contract/lessons.ts";
import { CallText } from "../insights/calls/call-text.tsx";
import { VerdictView } from "../timeline/verdict-view.tsx";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { LessonRun } from "./lesson-run.tsx";

export type CheckStatus = "unchecked" | "running" | "passed" | "failed";

const LOOKS = {
  unchecked: { label: "Not checked", tone: "neutral", icon: Minus },
  running: { label: "Running", tone: "accent", icon: Minus },
  passed: { label: "Passes", tone: "ok", icon: Check },
  failed: { label: "Fails", tone: "bad", icon: X },
} as const;

type Props = { goal: string; status: CheckStatus; result: CheckResult | undefined };

/** One check: its goal, and what it was judged on. */
export function CheckItem({ goal, status, result }: Props) {
  const { label, ...look } = LOOKS[status];
  return (
    <li className="rounded-xl border">
      <p
        role="status"
        className="flex items-center justify-between gap-3 rounded-xl bg-surface px-4 py-3 text-base font-semibold"
      >
        <span className="wrap-anywhere">
          <InlineCode text={goal} />
        </span>
        <Badge {...look}>{label}</Badge>
      </p>
      {result && (
        <div className="flex flex-col gap-3 border-t p-4 empty:hidden">
          <Evidence result={result} />
        </div>
      )}
    </li>
  );
}

function Evidence({ result }: { result: CheckResult }) {
  if ("runId" in result) return <LessonRun id={result.runId} />;
  if ("call" in result) {
    const { call, judgement, gates } = result;
    return (
      <>
        <CodeBlock json text={`${call.name}(${call.arguments})`} label="the call" />
        <VerdictView called={call.name} judgement={judgement} gates={gates} />
      </>
    );
  }
  return (
    !result.passed && (
      <>
        <p>{plural(result.count, "call")} in the log, such as:</p>
        {result.examples.map((call) => (
          <CallText key={call.callId} call={call} />
        ))}
      </>
    )
  );
}
