import { WandSparkles } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { estimate } from "@/lib/base/interval.ts";
import { capitalize, plural } from "@/lib/base/text.ts";
import { autoTune, type Contender, costOf, FOLDS, type Tuning } from "@/lib/tuning/lab/auto-tune.ts";
import { goodOutcomes, OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import { sizeOf, type Tally, tally } from "@/lib/tuning/lab/outcomes.ts";
import { caveatFor, type Provenance, provenanceOf } from "@/lib/tuning/lab/provenance.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { type IntentMatcher, SCORERS } from "@/lib/validator/vocabulary.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { Switch } from "../../ui/switch.tsx";
import { numberIn } from "./draft.ts";
import { percent } from "./looks.ts";
import type { ScoredLab } from "./use-lab.ts";

const DEFAULT_COST = 3;

const SUGGESTION_COST = "How many missed suggestions is one misleading suggestion worth?";

const STAKES: Record<Subject, string> = {
  names: `${SUGGESTION_COST} After a miss the model still gets the list of tools; after a misleading one it may run the wrong tool.`,
  values: `${SUGGESTION_COST} After a miss the model looks the value up or asks; after a misleading one it may act on the wrong record.`,
  intents:
    "How many missed intents is one wrong intent worth? After a miss no rule applies to the message; after a wrong intent the tools that it needs may be refused.",
};

export type AutoTuneReport = {
  tuning: Tuning;
  /** Whether it beats the saved policy on cases that were held out from the tuning. */
  isBetter: boolean;
  saved: Tally;
  provenance: Provenance;
  /** The indexes of the cases that were shown when it was made. */
  over: readonly number[];
  /** Its threshold is on this matcher's scale, if it is one for intents. */
  matcher: IntentMatcher;
};

type AutoTuneProps = {
  lab: ScoredLab;
  report: AutoTuneReport | undefined;
  onReport(report: AutoTuneReport): void;
};

export function AutoTuneTab({ lab, report, onReport }: AutoTuneProps) {
  const { cases, draft, scope, savedOutcomes } = lab;
  const params = useSearchParams();
  const cost = numberIn(params, "cost", 100) ?? DEFAULT_COST;
  // All intents share one scorer, so one intent's cases do not get to choose it.
  const mayTryAll = lab.scorer !== undefined && scope === undefined;
  const triesAll = mayTryAll && params.get("scorers") === "all";

  const others = triesAll ? SCORERS.filter((scorer) => scorer !== draft.scorer) : [];
  const rivals = others.flatMap((scorer): Contender[] => {
    const scores = lab.scoresFor({ ...draft, scorer });
    return scores ? [{ scorer, scores }] : [];
  });

  const isWaiting = lab.isStale || !savedOutcomes || rivals.length < others.length;

  function run(): void {
    const followsLine = (place: number): boolean =>
      scope !== undefined || triesAll || !Object.hasOwn(draft.intentThresholds, cases[place]?.intent ?? "");
    const places = lab.places.filter(followsLine);
    const tuning = autoTune(cases, [{ scorer: draft.scorer, scores: lab.scores }, ...rivals], places, cost);
    const saved = tally(savedOutcomes ?? [], places);
    const isBetter = tuning.ok && costOf(tuning.heldOut, cost) < costOf(saved, cost);
    onReport({
      tuning,
      isBetter,
      saved,
      provenance: provenanceOf(cases, places),
      over: lab.places,
      matcher: draft.intentMatcher,
    });
    if (isBetter) moveLine(lab, tuning);
  }

  return (
    <div className="flex flex-col gap-3 p-4">
      <p className="text-muted">{STAKES[lab.subject]}</p>
      <NumberField
        label={`Cost of ${OUTCOME_WORDING[lab.subject].misleading.label.toLowerCase()}`}
        unit="misses"
        min={0.1}
        max={100}
        step={0.1}
        sliderMax={10}
        value={cost}
        defaultValue={DEFAULT_COST}
        onCommit={(next) => setUrlState({ cost: next?.toString() })}
      />
      {mayTryAll && (
        <Switch
          label="Try the other scorers too"
          checked={triesAll}
          onChange={(isOn) => setUrlState({ scorers: isOn ? "all" : null })}
        />
      )}
      <Button
        variant="primary"
        icon={WandSparkles}
        disabled={isWaiting || lab.whyMute !== undefined}
        onClick={run}
      >
        Find the best threshold
      </Button>
      {isWaiting && <p className="text-xs text-muted">It can start once scoring has finished.</p>}
      {lab.whyMute && <Notice>With no suggestions sent, the threshold decides nothing.</Notice>}
      {report?.over === lab.places && report.matcher === draft.intentMatcher && !lab.whyMute && (
        <Result {...report} lab={lab} />
      )}
    </div>
  );
}

function moveLine(lab: ScoredLab, { scorer, threshold }: Extract<Tuning, { ok: true }>): void {
  lab.commit(lab.movedTo(threshold, scorer), "push");
}

function Result({ tuning, isBetter, saved, provenance, matcher, lab }: AutoTuneReport & { lab: ScoredLab }) {
  if (!tuning.ok) return <Notice tone="warn">{tuning.reason}</Notice>;
  const { heldOut, scorer, threshold } = tuning;
  const isThere = lab.draft.scorer === scorer && lab.threshold === threshold;
  const move = isBetter && !isThere && (
    <Button small onClick={() => moveLine(lab, tuning)}>
      Move the line there
    </Button>
  );
  const size = sizeOf(heldOut);
  const savedMatcher = resolvePolicy(lab.workspace.policy).intentMatcher;
  const caveat = caveatFor(provenance, scorer, lab.subject);
  const rows = {
    [capitalize(goodOutcomes(lab.subject))]: (counts: Tally) => counts.right + counts.silent,
    [OUTCOME_WORDING[lab.subject].misleading.label]: (counts: Tally) => counts.misleading,
    Missed: (counts: Tally) => counts.missed,
  };
  return (
    <section aria-label="Auto-tune result" className="flex flex-col gap-3">
      <Notice tone={isBetter ? "ok" : "neutral"} action={move}>
        {!isBetter && <strong className="font-semibold">Keep the saved policy. </strong>}
        The best fit is <strong className="font-mono">{threshold.toFixed(2)}</strong>
        {lab.scorer && (
          <>
            {" "}
            with <code>{scorer}</code>
          </>
        )}
        {isBetter
          ? `.${isThere ? " The line was moved there." : ""}`
          : ", and at this cost it does no better on cases that were held out from the tuning."}
      </Notice>
      <table className="text-xs">
        <caption className="pb-2 text-left text-muted">
          On cases that it did not fit: each of {plural(size, TRAITS[lab.subject].item)} was judged by a
          threshold fitted without it ({FOLDS} folds).
        </caption>
        <thead className="text-muted">
          <tr className="*:pb-1 *:text-right *:font-normal">
            <td />
            <th scope="col">{savedMatcher === matcher ? "Saved" : `Saved (${savedMatcher})`}</th>
            <th scope="col">Tuned</th>
            <th scope="col">95% interval</th>
          </tr>
        </thead>
        <tbody className="font-mono">
          {Object.entries(rows).map(([label, countIn]) => {
            const { rate, low, high } = estimate(countIn(heldOut), size);
            return (
              <tr key={label} className="border-t *:py-1.5 *:text-right [&>td]:pl-2">
                <th scope="row" className="text-left! font-sans font-medium">
                  {label}
                </th>
                <td className="text-muted">{percent(countIn(saved) / size)}</td>
                <td className="font-semibold">{percent(rate)}</td>
                <td className="whitespace-nowrap text-muted">
                  {percent(low)}–{percent(high)}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {caveat && <p className="text-xs text-muted">{caveat}</p>}
    </section>
  );
}
