import clsx from "clsx";

/** `top` is the score of a full bar. */
type Scale = { threshold: number; top?: number };

const percent = (score: number, top: number): number => (100 * Math.max(0, score)) / top;

/** Names the line that runs through the tracks below it, in the second column of their grid. */
export function ThresholdLabel({ threshold, top = 1 }: Scale) {
  const left = percent(threshold, top);
  return (
    <span className="relative col-start-2 h-4">
      <span
        style={{ left: `${left}%`, translate: `${-20 - left * 0.6}%` }}
        className="absolute text-2xs whitespace-nowrap text-muted"
      >
        threshold <span className="font-mono text-ink">{threshold.toFixed(2)}</span>
      </span>
    </span>
  );
}

/** A score as a bar, with the threshold as a line across it. */
export function ScoreTrack({
  score,
  threshold,
  top = 1,
  isChosen,
}: Scale & { score: number; isChosen: boolean }) {
  return (
    <span className="relative flex h-full items-center">
      <span
        style={{ width: `${percent(score, top)}%` }}
        className={clsx("h-2 min-w-px rounded-r-sm", isChosen ? "bg-accent" : "bg-line-strong")}
      />
      <span
        style={{ left: `${percent(threshold, top)}%` }}
        className="absolute inset-y-0 border-l border-ink/70"
      />
    </span>
  );
}
