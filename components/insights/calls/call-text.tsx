import clsx from "clsx";
import type { CallSummary } from "@/lib/insights/schema.ts";
import { nameOrNone } from "../labels.ts";

type Props = {
  call: CallSummary;
  /** Verdicts by their labels, where the call's own is not the only one. */
  verdicts?: Record<string, CallSummary["rejection"]>;
  /** Cuts each part to two lines. */
  isBrief?: boolean;
};

/** A call as the model sent it, what its tool answered, and what the gates say. */
export function CallText({ call, verdicts, isBrief }: Props) {
  const { tool, error, result, rejection } = call;
  const answer = error ?? (result === "ok" ? "No error" : "No result");
  const lines = [
    { label: "Call", text: `${nameOrNone(tool)} ${call.arguments}`, look: "font-mono" },
    { label: "Result", text: answer, look: result === "error" ? "font-mono text-bad" : "text-muted" },
    ...Object.entries(verdicts ?? (rejection ? { Rejected: rejection } : {})).map(([label, verdict]) => ({
      label,
      text: verdict?.feedback ?? "Accepted",
      look: verdict ? "text-accent" : "text-muted",
    })),
  ];
  return (
    <dl className="grid grid-cols-[3.25rem_1fr] gap-x-2 gap-y-1 rounded-lg bg-sunken px-3 py-2 text-xs">
      {lines.map(({ label, text, look }) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className={clsx("wrap-anywhere", isBrief ? "line-clamp-2" : "whitespace-pre-wrap", look)}>
            {text}
          </dd>
        </div>
      ))}
    </dl>
  );
}
