import clsx from "clsx";
import type { CallSummary } from "@/lib/insights/schema.ts";
import { nameOrNone } from "../labels.ts";

export type Verdict = Pick<CallSummary, "rejection" | "repair">;

type Props = {
  call: CallSummary;
  /** The verdict under the saved workspace, where the call's own is a draft's. */
  saved?: Verdict;
  /** Cuts each part to two lines. */
  isBrief?: boolean;
};

/** A call as the model sent it, what its tool answered, and what the gates say. */
export function CallText({ call, saved, isBrief }: Props) {
  const { tool, error, result, rejection, repair } = call;
  const own = rejection || repair ? { [rejection ? "Rejected" : "Verdict"]: call } : {};
  const answer = error ?? (result === "ok" ? "No error" : "No result");
  const lines = [
    { label: "Call", text: `${nameOrNone(tool)} ${call.arguments}`, look: "font-mono" },
    { label: "Result", text: answer, look: result === "error" ? "font-mono text-bad" : "text-muted" },
    ...Object.entries<Verdict>(saved ? { Saved: saved, Draft: call } : own).map(([label, verdict]) => ({
      label,
      text: verdict.rejection?.feedback ?? (verdict.repair ? `Repaired: ${verdict.repair}` : "Accepted"),
      look: verdict.rejection ? "text-accent" : verdict.repair ? "text-ok" : "text-muted",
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
