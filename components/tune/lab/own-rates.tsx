import { useMemo } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import { FEWEST_CASES } from "@/lib/tuning/lab/auto-tune.ts";
import { goodOutcomes, NO_OUT_OF_SCOPE } from "@/lib/tuning/lab/labels.ts";
import { countListed, tally } from "@/lib/tuning/lab/outcomes.ts";
import { isOwn, othersIn, provenanceOf } from "@/lib/tuning/lab/provenance.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { showView } from "../tune-bar.tsx";
import { percent } from "./looks.ts";
import type { ScoredLab } from "./use-lab.ts";

/** The lab's headline. It is a rate on the user's own cases or none, since the others flatter the scorer. */
export function OwnRates({ lab }: { lab: ScoredLab }) {
  const { summary, places, cases, subject, scores, draft } = lab;
  const { own, answerable, provenance, hasUnrelated } = useMemo(() => {
    const own = places.filter((place) => isOwn(cases[place]));
    return {
      own,
      answerable: own.filter((place) => cases[place]?.expected.length).length,
      provenance: provenanceOf(cases, places),
      hasUnrelated: places.some((place) => !cases[place]?.expected.length),
    };
  }, [cases, places]);
  const { item, answer } = TRAITS[subject];
  const isIntents = subject === "intents";
  const others = othersIn(provenance, draft.scorer, subject);
  const warning = isIntents && !hasUnrelated && ` ${NO_OUT_OF_SCOPE}`;

  if (own.length === 0) {
    const add = (
      <Button small onClick={() => showView("cases")}>
        Add your own
      </Button>
    );
    return (
      <Notice action={add}>
        <strong className="font-semibold text-ink">Practice {item}s, not your model's:</strong> {others}.
        {warning}
      </Notice>
    );
  }

  const { right, silent } = tally(summary.outcomes, own);
  const unrelated = own.length - answerable;
  const isEnough = own.length >= FEWEST_CASES;
  const good = isEnough ? percent((right + silent) / own.length) : formatCount(right + silent);
  return (
    <p className="px-1 text-xs text-muted">
      <strong className="text-sm font-semibold text-ink">{good}</strong> of your {plural(own.length, item)}{" "}
      {good === "1" ? "is" : "are"} {goodOutcomes(subject)}.{!isEnough && ` A rate needs ${FEWEST_CASES}.`}
      {isEnough &&
        isIntents &&
        answerable > 0 &&
        unrelated > 0 &&
        ` Of the ${formatCount(answerable)} that have an intent, ${percent(right / answerable)} get it. Of the ${formatCount(unrelated)} out of scope, ${percent(silent / unrelated)} get none.`}
      {isEnough &&
        !isIntents &&
        answerable > 0 &&
        ` An acceptable ${answer} is among the suggestions in ${formatCount(countListed(cases, scores, draft, own))} of the ${formatCount(answerable)} that have one.`}
      {others && ` The counts and charts also hold ${others}.`}
      <span className="text-warn">{warning}</span>
    </p>
  );
}
