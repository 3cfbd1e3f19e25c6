import clsx from "clsx";
import { isDamaged, rejectionOf } from "@/lib/events/attempts.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import type { Step, Timeline } from "@/lib/events/timeline.ts";
import { CONFIDENCE_FLOOR, type Selector, selectorOf } from "@/lib/modes/mission/vocabulary.ts";
import { Badge } from "../../ui/badge.tsx";
import { Markdown } from "../../ui/markdown.tsx";

type Props = { timeline: Timeline; step: Step; selection: EventOf<"tool-selected"> };

const MODEL_CAPTION =
  "A model reports no confidence, so these are the word matcher's scores. They had no say in the choice.";

const CAPTIONS: Record<Selector, string> = {
  model: MODEL_CAPTION,
  simulated:
    "These are the word matcher's scores, by which the simulated model also chooses. They are not probabilities.",
  hand: "These are the word matcher's scores. They had no say in your choice.",
  forced: "These are the word matcher's scores. They had no say, since the tool was forced.",
  words: `How much of the objective speaks for each tool. The matcher declines at or under the line, ${CONFIDENCE_FLOOR}.`,
};

/** The scores are those of the whole objective, which is not always what the simulated model goes by. */
function captionFor(selector: Selector, step: Step, isOutscored: boolean): string {
  if (selector !== "simulated" || !isOutscored) return CAPTIONS[selector];
  return isDamaged(step)
    ? "These are the word matcher's scores. The injected fault changed the call after the simulated model had chosen."
    : "These are the word matcher's scores for the whole objective. The simulated model goes by its first part alone, or by a tool that it names.";
}

/** The selected tool among the word matcher's best, each with its confidence. */
export function ToolSelection({
  timeline: { start, intent },
  step,
  selection: { selected, candidates },
}: Props) {
  if (!start) return null;
  const selector = selectorOf(start);
  const isListed = !selected || candidates.some(({ name }) => name === selected.name);
  const matches = isListed ? candidates : [...candidates, selected];
  const isOutscored = matches.some(({ confidence }) => selected && confidence > selected.confidence);
  return (
    <>
      {step.text && <Markdown text={step.text} />}
      {matches.length > 0 && (
        <ul
          aria-label="Confidence"
          className="grid max-w-xl grid-cols-[minmax(0,auto)_minmax(2rem,1fr)_auto_auto] items-center gap-x-2.5 text-xs"
        >
          {matches.map(({ name, confidence, words }) => {
            const isSelected = name === selected?.name;
            const isInvented =
              isSelected && step.attempts.some((attempt) => rejectionOf(attempt)?.gate === "name");
            const isForbidden = isInvented || intent?.allowedTools?.includes(name) === false;
            const fill = isSelected ? (isForbidden ? "bg-bad" : "bg-accent") : "bg-line-strong";
            return (
              <li
                key={name}
                title={words.length > 0 ? `Matched: ${words.join(", ")}` : "No word matched"}
                className="col-span-full grid h-6 grid-cols-subgrid items-center"
              >
                <code className={clsx("truncate", isSelected ? "font-semibold" : "text-muted")}>{name}</code>
                <span aria-hidden className="relative h-1.5 rounded-full bg-line">
                  <span
                    style={{ width: `${100 * confidence}%` }}
                    className={clsx("absolute inset-y-0 rounded-full", fill)}
                  />
                  {selector === "words" && (
                    <span
                      style={{ left: `${100 * CONFIDENCE_FLOOR}%` }}
                      className="absolute -inset-y-[9px] border-l border-dashed border-muted"
                    />
                  )}
                </span>
                <span className="font-mono">{confidence.toFixed(2)}</span>
                {isSelected ? (
                  <Badge tone={isForbidden ? "bad" : "accent"} className="justify-self-start">
                    Selected{isForbidden && (isInvented ? ", no such tool" : ", not allowed")}
                  </Badge>
                ) : (
                  <span className="px-1.5 text-2xs text-muted">
                    {isForbidden ? "not allowed" : "allowed"}
                  </span>
                )}
              </li>
            );
          })}
        </ul>
      )}
      <p className="pb-1 text-xs text-muted">
        {matches.length > 0
          ? captionFor(selector, step, isOutscored)
          : "No tool shares a word with the objective."}
        {step.attempts.length > 1 && " Only the first call counts: the others are neither checked nor run."}
      </p>
    </>
  );
}
