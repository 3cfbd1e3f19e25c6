import clsx from "clsx";
import { useState } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { Scores } from "@/lib/events/findings.ts";
import { MarkedText } from "./marked-text.tsx";
import { NameDiff } from "./name-diff.tsx";
import { ScoreTrack, ThresholdLabel } from "./score-track.tsx";

const FEWEST_SHOWN = 3;
const COLUMNS = "grid grid-cols-[minmax(0,1fr)_minmax(3rem,1fr)_2.5rem] items-center gap-x-2 px-1.5";

type ScoreBarsProps = {
  called: string;
  ranking: Scores;
  /** What the candidates are. */
  of?: "tool" | "value";
  /** How many of the best candidates are suggestions. */
  suggested: number;
};

/** Each candidate's score against the threshold. Choosing one shows how its name differs, and why it scored so. */
export function ScoreBars({ called, ranking, suggested, of = "tool" }: ScoreBarsProps) {
  const { candidates, threshold, considered = 0 } = ranking;
  const note = noteOn(ranking, suggested);
  const [isWhole, setWhole] = useState(false);
  const [chosenName, choose] = useState<string>();
  const [best] = candidates;
  if (!best) return <p className="text-muted">There is no tool that could be suggested.</p>;

  const chosen = candidates.find(({ name }) => name === chosenName) ?? best;
  const shown = isWhole ? candidates : candidates.slice(0, Math.max(FEWEST_SHOWN, suggested + 1));
  const scale = { threshold, top: Math.max(1, best.score, threshold) };

  return (
    <div className="flex flex-col gap-2">
      <div className="-mx-1.5 flow-root">
        <div className={COLUMNS}>
          <ThresholdLabel {...scale} />
        </div>
        <ol aria-label="Scores">
          {shown.map(({ name, score, description, reasons }, index) => (
            <li key={name}>
              <button
                type="button"
                aria-pressed={name === chosen.name}
                onClick={() => choose(name)}
                title={name}
                className={clsx(
                  COLUMNS,
                  "relative h-6 w-full rounded text-left font-mono text-xs hover:bg-sunken aria-pressed:bg-sunken",
                  index >= suggested && "text-muted",
                )}
              >
                <span className="truncate">{name}</span>
                <ScoreTrack {...scale} score={score} isChosen={index < suggested} />
                <span className="text-right">{score.toFixed(3)}</span>
                <span className="sr-only">{index < suggested ? "suggested" : "not suggested"}</span>
              </button>
              {of === "value" && (
                <p className="px-1.5 pb-1.5 text-2xs wrap-anywhere text-muted first-letter:uppercase">
                  {reasons[0]}:{" "}
                  <code>
                    <MarkedText text={description ?? ""} value={name} />
                  </code>
                </p>
              )}
            </li>
          ))}
        </ol>
        {note && <span className="float-right px-1.5 text-2xs leading-6 text-muted">{note}</span>}
        {candidates.length > shown.length && (
          <button
            type="button"
            onClick={() => setWhole(true)}
            className="h-6 rounded px-1.5 text-xs text-accent hover:underline"
          >
            {considered > candidates.length
              ? `Show the best ${candidates.length} of ${formatCount(considered)}`
              : `Show all ${candidates.length} scores`}
          </button>
        )}
      </div>
      <div className="flex flex-col gap-1 border-t pt-2">
        {chosen.score > 0 && (
          <NameDiff called={called} tool={chosen.name} label={of === "value" ? "known" : of} />
        )}
        <p className="text-xs text-muted first-letter:uppercase">
          {chosen.reasons.slice(of === "value" ? 1 : 0).join("; ")}
        </p>
      </div>
    </div>
  );
}

/** Why a bar that one might expect to be a suggestion is not. */
function noteOn({ candidates, threshold, withheld }: Scores, suggested: number): string | undefined {
  if (withheld) return "this feedback sends none";
  if ((candidates[suggested]?.score ?? 0) > threshold) return `limit: ${plural(suggested, "suggestion")}`;
  return suggested === 0 ? "none is above the threshold" : undefined;
}
