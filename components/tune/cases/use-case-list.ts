import { useEffect, useMemo, useState } from "react";
import { flagOf } from "@/lib/tuning/cases/flags.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { StoredCase } from "@/lib/workspace/cases.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";

const FILTERS = {
  all: () => true,
  unlabelled: ({ expected }) => !expected,
  flagged: (item, names) => flagOf(item, names) !== undefined,
  tool: ({ expected }) => Boolean(expected?.length),
  none: ({ expected }) => expected?.length === 0,
  simulated: ({ simulated, origin }) => simulated === true || origin === "synthetic",
} satisfies Record<string, (item: StoredCase, names: ReadonlySet<string>) => boolean>;

export type CaseListFilter = keyof typeof FILTERS;
const FILTER_NAMES = Object.keys(FILTERS) as CaseListFilter[];

/** The filters that mean something for a subject, with their labels. */
function filtersFor(subject: Subject): Partial<Record<CaseListFilter, string>> {
  const { answer } = TRAITS[subject];
  return {
    all: "All",
    ...(subject !== "intents" && { unlabelled: "Unlabelled" }),
    ...(subject !== "values" && { flagged: "Out of date" }),
    tool: `With a ${answer}`,
    none: `No ${answer}`,
    ...(subject !== "intents" && { simulated: "Simulated" }),
  };
}

/** The cases in view and the selected one. State leads and the URL follows, as it would lag behind quick keys. */
export function useCaseList(subject: Subject, cases: readonly StoredCase[], names: ReadonlySet<string>) {
  const named = useUrlState("caseFilter");
  const [chosen, setFilter] = useState(FILTER_NAMES.find((each) => each === named) ?? "all");
  const labels = filtersFor(subject);
  const filter = chosen in labels ? chosen : "all";
  const [search, setSearch] = useState(useUrlState("caseSearch") ?? "");
  const [selectedId, select] = useState(useUrlState("caseId"));
  useEffect(() => {
    // Browsers refuse to change the URL as often as a held key repeats.
    const timer = setTimeout(
      () =>
        setUrlState({ caseFilter: filter === "all" ? null : filter, caseSearch: search, caseId: selectedId }),
      150,
    );
    return () => clearTimeout(timer);
  }, [filter, search, selectedId]);

  // A case keeps the place that it had when it was first shown, so that labelling moves nothing.
  const [cameUnlabelled] = useState(() => new Map<string, boolean>());
  const ordered = useMemo(() => {
    for (const { id, expected } of cases) if (!cameUnlabelled.has(id)) cameUnlabelled.set(id, !expected);
    const isFirst = ({ id }: StoredCase) => cameUnlabelled.get(id);
    return [...cases.filter(isFirst), ...cases.filter((item) => !isFirst(item))];
  }, [cases, cameUnlabelled]);

  const found = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0) return ordered;
    return ordered.filter(({ called, expected, kind, intent, reference }) => {
      const text = [called, expected, kind, intent, reference?.tool, reference?.parameter]
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }, [ordered, search]);

  const matching = useMemo(() => {
    const lists = FILTER_NAMES.map((each) => [each, found.filter((item) => FILTERS[each](item, names))]);
    return Object.fromEntries(lists) as Record<CaseListFilter, StoredCase[]>;
  }, [found, names]);

  // The selected case stays in view when a first tool takes it out of the filter, so that more can be added.
  const rows = useMemo(
    () =>
      filter === "all"
        ? found
        : found.filter((item) => item.id === selectedId || FILTERS[filter](item, names)),
    [found, filter, names, selectedId],
  );
  const index = Math.max(
    0,
    rows.findIndex(({ id }) => id === selectedId),
  );

  return {
    rows,
    matching,
    index,
    select,
    search,
    filter,
    labels,
    show(nextFilter: CaseListFilter, nextSearch: string, id?: string): void {
      setFilter(nextFilter);
      setSearch(nextSearch);
      select(id);
    },
  };
}

export type CaseListState = ReturnType<typeof useCaseList>;
