import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { outcomesOf } from "@/lib/tuning/lab/outcomes.ts";
import { type Scores, scoringKey } from "@/lib/tuning/lab/scoring.ts";
import { summarize } from "@/lib/tuning/lab/summary.ts";
import { OVERWHELMING_BOOST } from "@/lib/tuning/lab/sweep.ts";
import { type ResolvedPolicy, resolvePolicy, thresholdFor } from "@/lib/validator/policy.ts";
import { SCORERS } from "@/lib/validator/vocabulary.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { readDraft, withThreshold, writeDraft } from "./draft.ts";
import { Engine } from "./engine.ts";
import type { Material } from "./use-material.ts";

export type Lab = ReturnType<typeof useLab>;

/** A lab whose scores have arrived. */
export type ScoredLab = Lab & { [Key in "scores" | "summary"]: NonNullable<Lab[Key]> };

export function isScored(lab: Lab): lab is ScoredLab {
  return lab.summary !== undefined;
}

/** The policies whose scores give the `sequence` scorer's at any boost. */
export function boostExtremes(draft: ResolvedPolicy): ResolvedPolicy[] {
  return [0, OVERWHELMING_BOOST].map((substringBoost) => ({ ...draft, substringBoost }));
}

/** The policy being tried, and what it does to the cases. */
export function useLab(workspace: StoredWorkspace, material: Material) {
  const { cases, catalogs, scope } = material;
  const params = useSearchParams();
  const saved = useMemo(() => resolvePolicy(workspace.policy), [workspace.policy]);
  const committed = useMemo(() => readDraft(params, saved), [params, saved]);
  // While a control is held, its value lives here. Once let go, it lapses when the address has caught up.
  const [held, setHeld] = useState<{ over: ResolvedPolicy; draft: ResolvedPolicy; isLetGo?: boolean }>();
  const draft = held && (!held.isLetGo || held.over === committed) ? held.draft : committed;

  const places = useMemo(
    () => cases.flatMap(({ intent }, place) => (scope === undefined || intent === scope ? place : [])),
    [cases, scope],
  );

  const engine = useMemo(() => new Engine(cases, catalogs), [cases, catalogs]);
  useEffect(() => () => engine.stop(), [engine]);
  const results = useSyncExternalStore(engine.subscribe, () => engine.results);
  const scoresFor = (policy: ResolvedPolicy): Scores | undefined => results.get(scoringKey(policy));

  const wanted = [
    draft,
    saved,
    ...(draft.scorer === "sequence" ? boostExtremes(draft) : []),
    // `sequence` is by far the slowest, and must not hold up the other curves.
    ...SCORERS.toSorted((a, b) => Number(a === "sequence") - Number(b === "sequence")).map((scorer) => ({
      ...draft,
      scorer,
    })),
  ];
  const wantedKey = wanted.map(scoringKey).join();
  useEffect(() => engine.want(wanted), [engine, wantedKey]);

  // Until new scores arrive the last ones stay on show, dimmed, so that the charts do not blink.
  const fresh = scoresFor(draft);
  const [last, setLast] = useState<{ engine: Engine; scores: Scores }>();
  if (fresh && fresh !== last?.scores) setLast({ engine, scores: fresh });
  const scores = fresh ?? (last?.engine === engine ? last.scores : undefined);

  const savedScores = scoresFor(saved);
  const savedOutcomes = useMemo(
    () => savedScores && outcomesOf(cases, savedScores, saved),
    [cases, savedScores, saved],
  );
  const summary = useMemo(
    () => scores && summarize(cases, scores, draft, places, savedOutcomes),
    [cases, scores, draft, places, savedOutcomes],
  );

  const preview = (next: ResolvedPolicy): void => setHeld({ over: committed, draft: next });

  /** `push` makes it a step that the browser's back button undoes. */
  function commit(next: ResolvedPolicy, how?: "push", also: Record<string, string | null> = {}): void {
    setHeld({ over: committed, draft: next, isLetGo: true });
    setUrlState({ ...writeDraft(new URLSearchParams(location.search), next, saved), ...also }, how);
  }

  return {
    ...material,
    workspace,
    engine,
    saved,
    draft,
    places,
    scores,
    /** A threshold is on the move. Its drafts share the weights of the one that they started from. */
    isSliding: draft !== committed && !held?.isLetGo && draft.weights === committed.weights,
    isStale: !fresh,
    scoresFor,
    savedOutcomes,
    summary,
    preview,
    commit,
    /** The threshold that the line stands for, and the draft with that one moved. */
    threshold: thresholdFor(draft, scope),
    movedTo: (threshold: number): ResolvedPolicy => withThreshold(draft, scope, threshold),
    /** The highest score that the draft's scorer can give, rounded up to a tenth. */
    axisEnd: Math.max(
      draft.scorer === "sequence" ? Math.ceil(10 + 10 * draft.substringBoost) / 10 : 1,
      Math.ceil(10 * thresholdFor(committed, scope)) / 10,
    ),
  };
}
