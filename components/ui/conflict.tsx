"use client";

import { clip } from "@/lib/base/text.ts";
import type { Conflict } from "@/lib/workspace/merge.ts";
import { useConflictQuestion } from "../data/save.ts";
import { Button } from "./button.tsx";
import { ValueBlock } from "./code-block.tsx";
import { Dialog } from "./dialog.tsx";
import { Notice } from "./notice.tsx";

const MOST_SHOWN = 8;

/** Fields as the screens name them. */
const LABELS = new Map([
  ["instructions", "system prompt"],
  ["requires", "prerequisites"],
  ["needsApproval", "approval"],
  ["behavior", "behaviour"],
  ["text", "contents"],
  ["allowedTools", "allowed tools"],
  ["when", "condition"],
  ["onViolation", "on a violation"],
  ["errorPatterns", "error patterns"],
  ["intentThresholds", "thresholds by intent"],
  ["valueThreshold", "value threshold"],
  ["substringBoost", "substring boost"],
  ["maxSuggestions", "suggestions"],
  ["maxRetries", "retries"],
  ["toolTimeoutMs", "tool time-out"],
]);

const labelOf = ({ path }: Conflict): string =>
  path.map((key) => LABELS.get(key) ?? clip(key, 60)).join(" › ");

type ConflictNoticeProps = {
  conflicts: readonly Conflict[];
  onChoose(side: "mine" | "theirs"): void;
};

/** Shows what someone else saved in the places that this user changed too, and asks which version stays. */
export function ConflictNotice({ conflicts, onChoose }: ConflictNoticeProps) {
  if (conflicts.length === 0) return null;
  const shown = conflicts.slice(0, MOST_SHOWN);
  const more = conflicts.length - shown.length;
  return (
    <Notice tone="warn" className="w-full">
      <p>
        Also changed elsewhere: {shown.map(labelOf).join(", ")}
        {more > 0 && ` and ${more} more`}. Choose which version to keep.
      </p>
      <div className="my-2 flex gap-1.5 text-ink">
        <Button small onClick={() => onChoose("mine")}>
          Keep mine
        </Button>
        <Button small onClick={() => onChoose("theirs")}>
          Use theirs
        </Button>
      </div>
      {shown.map((conflict) => (
        <div key={conflict.path.join("/")} className="mb-1 flex flex-col gap-1 text-xs">
          Their {labelOf(conflict)}:
          {conflict.theirs == null ? (
            " removed."
          ) : (
            <ValueBlock value={conflict.theirs} label="their version" foldAt={300} className="text-ink" />
          )}
        </div>
      ))}
    </Notice>
  );
}

/** The same question for a conflict that only the server could see. Closing it leaves the change unsaved. */
export function ConflictDialog() {
  const question = useConflictQuestion();
  return (
    question && (
      <Dialog title="Not saved yet" onClose={() => question.answer(undefined)}>
        <ConflictNotice conflicts={question.conflicts} onChoose={question.answer} />
      </Dialog>
    )
  );
}
