import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { outcomesOf, whyNoSuggestions } from "@/lib/tuning/lab/outcomes.ts";
import { type Scores, scoringKey } from "@/lib/tuning/lab/scoring.ts";
import { TRAITS, thresholdOf } from "@/lib/tuning/lab/subjects.ts";
import { summarize } from "@/lib/tuning/lab/summary.ts";
import { DECISIVE_BOOST } from "@/lib/tuning/lab/sweep.ts";
import { type ResolvedPolicy, resolvePolicy } from "@/lib/validator/policy.ts";
import { SCORERS } from "@/lib/validator/vocabulary.ts";
import { textsFor } from "@/lib/workspace/message-scores.ts";
import { useVectors } from "../../data/embeddings.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { useRuleChanges } from "../../rules/use-rule-changes.ts";
import { readDraft, switchScorer, withThreshold, writeDraft } from "./draft.ts";
import { ScoringClient } from "./scoring-client.ts";
import type { LabCases } from "./use-lab-cases.ts";

export type Lab = ReturnType<typeof useLab>;

/** A lab whose scores have arrived. */
export type ScoredLab = Lab & { [Key in "scores" | "summary"]: NonNullable<Lab[Key]> };

export function isScored(lab: Lab): lab is ScoredLab {
  return lab.summary !== undefined;
}

/** The draft with no boost and with a huge one. The `sequence` scores at any boost follow from these two. */
export function boostExtremes(draft: ResolvedPolicy): ResolvedPolicy[] {
  return [0, DECISIVE_BOOST].map((substringBoost) => ({ ...draft, substringBoost }));
}

/** The policy being tried, and what it does to the cases. */
export function useLab(workspace: StoredWorkspace, labCases: LabCases) {
  const { subject, cases, scope } = labCases;
  const params = useSearchParams();
  const saved = useMemo(() => resolvePolicy(workspace.policy), [workspace.policy]);
  const committed = useMemo(() => readDraft(params, saved), [params, saved]);
  // The draft while a control is dragged. After release it is used only until the URL holds the same draft.
  const [held, setHeld] = useState<{ over: ResolvedPolicy; draft: ResolvedPolicy; isReleased?: boolean }>();
  const draft = held && (!held.isReleased || held.over === committed) ? held.draft : committed;

  const places = useMemo(
    () => cases.flatMap(({ intent }, place) => (scope === undefined || intent === scope ? place : [])),
    [cases, scope],
  );

  const byMeaning = (policy: ResolvedPolicy) => subject === "intents" && policy.intentMatcher === "meaning";
  const texts = useMemo(
    () => (subject === "intents" ? textsFor(workspace.intents, cases) : []),
    [subject, workspace.intents, cases],
  );
  const embedding = useVectors(workspace.id, texts, texts.length > 0 && [draft, saved].some(byMeaning));
  const { vectors } = embedding;
  const canScore = (policy: ResolvedPolicy) =>
    !byMeaning(policy) || texts.length === 0 || vectors !== undefined;
  const catalogs = useMemo(() => ({ ...labCases.catalogs, vectors }), [labCases.catalogs, vectors]);

  const scoring = useMemo(() => new ScoringClient(cases, catalogs), [cases, catalogs]);
  useEffect(() => () => scoring.stop(), [scoring]);
  const results = useSyncExternalStore(scoring.subscribe, () => scoring.results);
  const scoresFor = (policy: ResolvedPolicy): Scores | undefined => results.get(scoringKey(policy));

  /** The scorer being tried. Only names have a choice of them. */
  const scorer = subject === "names" ? draft.scorer : undefined;
  const scorers = scorer ? SCORERS : [draft.scorer];
  const wanted = [
    draft,
    saved,
    ...(scorer === "sequence" ? boostExtremes(draft) : []),
    // `sequence` is by far the slowest, and must not hold up the other curves.
    ...scorers
      .toSorted((a, b) => Number(a === "sequence") - Number(b === "sequence"))
      .map((other) => ({
        ...draft,
        scorer: other,
      })),
  ].filter(canScore);
  const wantedKey = wanted.map(scoringKey).join();
  useEffect(() => scoring.requestScores(wanted), [scoring, wantedKey]);

  // Until new scores arrive the last ones stay on show, dimmed, so that the charts do not blink.
  const fresh = scoresFor(draft);
  const [last, setLast] = useState<{ scoring: ScoringClient; scores: Scores }>();
  if (fresh && fresh !== last?.scores) setLast({ scoring, scores: fresh });
  const scores = fresh ?? (last?.scoring === scoring && canScore(draft) ? last.scores : undefined);

  const savedScores = scoresFor(saved);
  const savedOutcomes = useMemo(
    () => savedScores && outcomesOf(cases, savedScores, saved),
    [cases, savedScores, saved],
  );
  const summary = useMemo(
    () => scores && summarize(cases, scores, draft, places, savedOutcomes),
    [cases, scores, draft, places, savedOutcomes],
  );

  const ruleChanges = useRuleChanges(workspace);

  const thresholdIn = (policy: ResolvedPolicy): number => thresholdOf(subject, policy, scope);
  const preview = (next: ResolvedPolicy): void => setHeld({ over: committed, draft: next });

  /** `push` makes it a step that the browser's back button undoes. */
  function commit(next: ResolvedPolicy, how?: "push", also: Record<string, string | null> = {}): void {
    setHeld({ over: committed, draft: next, isReleased: true });
    setUrlState({ ...writeDraft(new URLSearchParams(location.search), next, saved), ...also }, how);
  }

  return {
    ...labCases,
    workspace,
    scoring,
    /** Set while the draft or the saved policy scores by `meaning`, and the vectors for that are not there. */
    awaitedVectors: [draft, saved].every(canScore) ? undefined : embedding,
    /** The draft itself cannot be scored without them. */
    lacksVectors: !canScore(draft),
    ruleChanges,
    saved,
    draft,
    scorer,
    /** The scorers whose curves are compared. */
    scorers,
    places,
    scores,
    /** A threshold is being dragged. Dragging a weight differs in that it makes a new `weights` object. */
    isSliding: draft !== committed && !held?.isReleased && draft.weights === committed.weights,
    isStale: !fresh,
    /** Set when the draft sends no suggestions, so that no threshold decides anything. */
    whyMute: whyNoSuggestions(draft, subject),
    scoresFor,
    savedOutcomes,
    summary,
    preview,
    commit,
    /** The threshold that the line stands for, and the draft with that one moved. */
    threshold: thresholdIn(draft),
    movedTo: (threshold: number, under = draft.scorer): ResolvedPolicy =>
      subject === "names"
        ? withThreshold(switchScorer(draft, saved, under), scope, threshold)
        : { ...draft, [TRAITS[subject].setting]: threshold },
    /** The saved threshold, if it is on the same scale. */
    savedThreshold:
      (scorer ?? saved.scorer) === saved.scorer && byMeaning(draft) === byMeaning(saved)
        ? thresholdIn(saved)
        : undefined,
    /** The highest score that the draft's scorer can give, rounded up to a tenth. */
    axisEnd: Math.max(
      scorer === "sequence" ? Math.ceil(10 + 10 * draft.substringBoost) / 10 : 1,
      Math.ceil(10 * thresholdIn(committed)) / 10,
    ),
  };
}
