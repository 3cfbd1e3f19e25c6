import clsx from "clsx";
import type { Counts } from "@/lib/insights/schema.ts";
import { ChartCard } from "../../tune/lab/chart-parts.tsx";
import { TONES, type Tone } from "../../ui/badge.tsx";
import { Figure } from "../figure.tsx";
import { OUTCOME_LABELS } from "../labels.ts";
import { openList } from "../place.ts";

const CELLS: { outcome: "caught" | "blocked" | "missed"; tone: Tone; meaning: string }[] = [
  { outcome: "caught", tone: "ok", meaning: "Rejected, and it failed" },
  { outcome: "blocked", tone: "warn", meaning: "Rejected, but it did not fail" },
  { outcome: "missed", tone: "bad", meaning: "Accepted, and it failed" },
];

/** The gates' verdicts against what the tools answered. */
export function OutcomeGrid({ counts }: { counts: Counts }) {
  const figure = (outcome: "worked" | "repaired" | "prevented" | "falseAlarm") => (
    <Figure
      count={counts[outcome]}
      label={OUTCOME_LABELS[outcome]}
      onOpen={() => openList(outcome)}
      className="font-medium text-ink"
    />
  );
  return (
    <ChartCard title="What the gates stop">
      <dl className="grid grid-cols-3 gap-1.5">
        {CELLS.map(({ outcome, tone, meaning }) => (
          <div
            key={outcome}
            className={clsx(
              "flex flex-col rounded-lg px-2.5 py-2",
              TONES[counts[outcome] > 0 ? tone : "neutral"],
            )}
          >
            <dt className="text-xs font-medium">{OUTCOME_LABELS[outcome]}</dt>
            <dd className="text-xl font-semibold tracking-tight">
              <Figure
                count={counts[outcome]}
                label={OUTCOME_LABELS[outcome]}
                onOpen={() => openList(outcome)}
              />
            </dd>
            <dd className="text-2xs">{meaning}</dd>
          </div>
        ))}
      </dl>
      {counts.repaired > 0 && (
        <p className="text-xs text-muted">
          They also repair the name or the arguments of {figure("repaired")}.
        </p>
      )}
      {counts.blocked > 0 && (
        <div className="flex flex-col gap-1.5 text-xs text-muted">
          <p>
            Of the blocked calls, {figure("worked")} had worked. Blocking one either prevents harm or is a
            false alarm: open them, and mark which.
          </p>
          <p>
            <strong className="font-medium text-ink">Harm prevented</strong>, such as mail sent to an invented
            address: {figure("prevented")} marked.
          </p>
          <p>
            <strong className="font-medium text-ink">A false alarm</strong>, where a good call is refused:{" "}
            {figure("falseAlarm")} marked.
          </p>
        </div>
      )}
    </ChartCard>
  );
}
