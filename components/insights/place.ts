// What the address holds: the view, the filter, and the list of calls that is open.

import { useSearchParams } from "next/navigation";
import type { CallsQuery, InsightsFilter } from "@/lib/contract/insights.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";

const FILTER_KEYS = ["source", "log", "model", "tool", "parameter", "problem", "from", "to"] as const;
export type FilterKey = (typeof FILTER_KEYS)[number];

/** A filter without the choice of real or simulated calls, which holds for every view. */
export type Narrowing = Pick<InsightsFilter, FilterKey>;

/** Which of the matching calls a list holds. */
export type ListOutcome = NonNullable<CallsQuery["outcome"]> | "all";

export type View = "overview" | "what-if" | "logs";

/** An open list's own narrowing stands under this prefix: `?model=a&calls=failed&calls.tool=b`. */
const OF_LIST = "calls.";

export function useView(): View {
  const view = useUrlState("view");
  return view === "what-if" || view === "logs" ? view : "overview";
}

/** With a narrowing, that takes the place of the filter. */
export function openView(view: View, narrowing?: Narrowing): void {
  const filter = narrowing && inUrl(narrowing);
  setUrlState({ view: view === "overview" ? null : view, ...filter, ...noList() }, "push");
}

/** No log is simulated, so their list ignores the choice. */
export function useSimulated(): InsightsFilter["simulated"] {
  const view = useView();
  return useUrlState("simulated") === "only" && view !== "logs" ? "only" : undefined;
}

/** The filter goes, since it names models and tools of the other kind of call. */
export function setSimulated(isSimulated: boolean): void {
  setUrlState({ simulated: isSimulated ? "only" : null, ...inUrl({}) }, "push");
}

/** Unchecked: the server refuses a wrong value. A call can have no name, which the address writes as a space. */
function useNarrowingUnder(prefix: string): Narrowing {
  const search = useSearchParams();
  const given = FILTER_KEYS.flatMap((key) => {
    const text = search.get(prefix + key);
    if (!text) return [];
    return [[key, key === "from" || key === "to" ? Number(text) : text === " " ? "" : text]];
  });
  return Object.fromEntries(given);
}

function inUrl(narrowing: Narrowing, prefix = ""): Record<string, string | null> {
  const textOf = (value: string | number | undefined) => (value === undefined ? null : String(value) || " ");
  return Object.fromEntries(FILTER_KEYS.map((key) => [prefix + key, textOf(narrowing[key])]));
}

export const useNarrowing = (): Narrowing => useNarrowingUnder("");

export const setNarrowing = (narrowing: Narrowing): void => openView("overview", narrowing);

const noList = () => ({ calls: null, ...inUrl({}, OF_LIST) });

export function useOpenList(): { outcome: ListOutcome; narrowing: Narrowing } | undefined {
  const outcome = useUrlState("calls") as ListOutcome | undefined;
  const narrowing = useNarrowingUnder(OF_LIST);
  return outcome && { outcome, narrowing };
}

export function openList(outcome: ListOutcome, narrowing: Narrowing = {}): void {
  setUrlState({ calls: outcome, ...inUrl(narrowing, OF_LIST) }, "push");
}

export function closeList(): void {
  setUrlState(noList(), "push");
}
