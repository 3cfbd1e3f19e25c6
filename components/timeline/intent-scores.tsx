import clsx from "clsx";
import { Plus } from "lucide-react";
import { useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import type { IntentExplanation, IntentRule } from "@/lib/validator/schema.ts";
import { hasExample } from "@/lib/workspace/intent-examples.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { ScoreTrack, ThresholdLabel } from "./score-track.tsx";

const FEWEST_SHOWN = 5;
const COLUMNS = "grid grid-cols-[minmax(0,1fr)_minmax(3rem,1fr)_2.5rem_auto] items-center gap-x-2";

/** Lets a message be made an example of one of these rules. */
export type Teaching = { message: string; rules: readonly IntentRule[]; onAdd(rule: string): void };

type Props = Pick<IntentExplanation, "scores" | "threshold"> & {
  /** How many rules were scored, where `scores` has only the best. */
  considered?: number;
  /** The rule that won by its score, if one did. */
  winner: string | null | undefined;
  teaching?: Teaching;
};

/** Each rule's score against the threshold, with its nearest example. */
export function IntentScores({ scores, threshold, considered = scores.length, winner, teaching }: Props) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? scores : scores.slice(0, FEWEST_SHOWN);
  const open =
    teaching?.rules.filter((rule) => !hasExample(rule, teaching.message)).map(({ name }) => name) ?? [];
  const others = open.filter((name) => !shown.some((each) => each.name === name));
  const lastColumn = teaching ? "w-7" : undefined;

  return (
    <div className="flex min-w-0 flex-col">
      {scores.length > 0 && (
        <div className={COLUMNS}>
          <ThresholdLabel threshold={threshold} />
          <span className={clsx("col-start-4", lastColumn)} />
        </div>
      )}
      <ol aria-label="Intent scores" className="empty:hidden">
        {shown.map(({ name, score, nearest }) => (
          <li key={name} className={clsx("pb-1", name !== winner && "text-muted")}>
            <div className={clsx(COLUMNS, "h-7 font-mono text-xs")}>
              <span title={name} className="truncate">
                {name}
              </span>
              <ScoreTrack score={score} threshold={threshold} isChosen={name === winner} />
              <span className="text-right">{score.toFixed(3)}</span>
              <span className={clsx("flex", lastColumn)}>
                {open.includes(name) && (
                  <IconButton
                    icon={Plus}
                    label={`Add as an example of ${name}`}
                    onClick={() => teaching?.onAdd(name)}
                  />
                )}
              </span>
            </div>
            {score > 0 && (
              <p title={nearest} className="truncate text-2xs text-muted">
                Nearest: “{nearest}”
              </p>
            )}
          </li>
        ))}
      </ol>
      <div className="flex flex-wrap items-center justify-between gap-x-3 empty:hidden">
        {scores.length > shown.length && (
          <button
            type="button"
            onClick={() => setWhole(true)}
            className="h-7 rounded text-xs text-accent hover:underline"
          >
            {considered > scores.length
              ? `Show the best ${scores.length} of ${formatCount(considered)}`
              : `Show all ${formatCount(scores.length)} scores`}
          </button>
        )}
        {others.length > 0 && (
          <Menu
            trigger={
              <Button small variant="ghost" icon={Plus} className="-ml-2">
                Add as an example of…
              </Button>
            }
          >
            {others.map((name) => (
              <MenuItem key={name} onSelect={() => teaching?.onAdd(name)}>
                {name}
              </MenuItem>
            ))}
          </Menu>
        )}
      </div>
    </div>
  );
}
