import clsx from "clsx";
import { ArrowLeft, ChevronDown, ChevronUp } from "lucide-react";
import type { KeyboardEvent } from "react";
import { clip } from "@/lib/base/text.ts";
import { type CaseOutcome, isGood } from "@/lib/tuning/lab/outcomes.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { ValueBlock } from "../../ui/code-block.tsx";
import { Section } from "../../ui/section.tsx";
import { ReferencePlace } from "../cases/case-badges.tsx";
import { CaseLabel } from "../cases/case-label.tsx";
import { CaseExplanation } from "./case-explanation.tsx";
import { OutcomeLabel, originLabel } from "./case-list.tsx";
import { MakeExample } from "./make-example.tsx";
import type { ScoredLab } from "./use-lab.ts";

const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

type ScoredCaseDetailProps = {
  lab: ScoredLab;
  place: number;
  /** The list that it was opened from. */
  among: readonly number[];
};

export function ScoredCaseDetail({ lab, place, among }: ScoredCaseDetailProps) {
  const item = lab.cases[place] as LabelledCase;
  const { called, expected, origin, kind, catalog, intent, source, simulated, isMessage } = item;
  const outcome = lab.summary.outcomes[place] as CaseOutcome;
  const index = among.indexOf(place);
  const idAt = (step: number) => (index < 0 ? undefined : lab.cases[among[index + step] ?? -1]?.id);
  const neighbour = (step: number) => ({
    disabled: idAt(step) === undefined,
    onClick: () => setUrlState({ case: idAt(step) }),
  });

  function stepByKey(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    setUrlState({ case: idAt(step) ?? item.id });
  }

  return (
    <div className="flex flex-col gap-4 p-4 pt-2">
      <div role="toolbar" aria-label="Case" onKeyDown={stepByKey} className="-mx-2 -mb-2 flex items-center">
        <Button
          small
          autoFocus
          variant="ghost"
          icon={ArrowLeft}
          className="mr-auto"
          onClick={() => setUrlState({ case: null })}
        >
          Back to the list
        </Button>
        <IconButton icon={ChevronUp} label="Previous case" {...neighbour(-1)} />
        <IconButton icon={ChevronDown} label="Next case" {...neighbour(1)} />
      </div>
      <div className="flex flex-col gap-1.5">
        <h3 className={clsx("text-base font-semibold wrap-anywhere", !isMessage && "font-mono")}>
          {clip(called, 1024) || "(no name)"}
        </h3>
        <div className="flex flex-wrap items-center gap-1.5 text-xs">
          <OutcomeLabel subject={lab.subject} outcome={outcome} />
          <Badge tone={origin === "synthetic" ? "warn" : "neutral"}>{originLabel(item)}</Badge>
          {origin === "field" && <Badge tone="warn">model-labelled</Badge>}
          {simulated && <Badge tone="warn">simulated</Badge>}
          {kind && <Badge>{kind}</Badge>}
          {intent && <Badge tone="accent">Intent: {intent}</Badge>}
        </div>
        {item.reference && <ReferencePlace reference={item.reference} />}
        {catalog && (
          <p className="text-xs text-muted">
            Scored against the catalog of <code>{catalog}</code>, not yours.{" "}
            {source?.startsWith("https://") && (
              <a href={source} target="_blank" rel="noreferrer" className="text-accent underline">
                Read the report
              </a>
            )}
          </p>
        )}
      </div>
      {isMessage && origin !== "synthetic" && !isGood(outcome) && <MakeExample lab={lab} place={place} />}
      {origin === "synthetic" || origin === "field" ? (
        <Section title={isMessage ? "An example of" : "Acceptable"} className="gap-0.5!">
          {expected.length > 0 ? (
            <code className="wrap-anywhere">{expected.join(", ")}</code>
          ) : (
            `No ${TRAITS[lab.subject].answer} fits, so silence is right.`
          )}
        </Section>
      ) : (
        <CaseLabel workspace={lab.workspace} case={item} />
      )}
      {item.arguments && <ValueBlock value={item.arguments} label="the arguments" />}
      <CaseExplanation lab={lab} probe={item} />
    </div>
  );
}
