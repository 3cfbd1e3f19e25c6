import { Filter } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/base/text.ts";
import type { InsightsFilter } from "@/lib/contract/insights.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { OUTCOME_NAMES, OUTCOMES } from "@/lib/insights/vocabulary.ts";
import { api } from "../../data/api.ts";
import { Button } from "../../ui/button.tsx";
import { Chip } from "../../ui/chip.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Select } from "../../ui/field.tsx";
import { describeFilter, type Known, OUTCOME_LABELS } from "../labels.ts";
import {
  closeList,
  type FilterKey,
  type ListOutcome,
  type Narrowing,
  openList,
  setNarrowing,
} from "../place.ts";
import { useInsights } from "../queries.ts";
import { CallList } from "./call-list.tsx";

const MEANINGS: Partial<Record<ListOutcome, string>> = {
  ...OUTCOMES,
  blamed: "Its error or its rejection names the parameter",
};

type Props = {
  workspace: StoredWorkspace;
  /** The screen's own filter, which the list narrows further. */
  filter: InsightsFilter;
  list: { outcome: ListOutcome; narrowing: Narrowing };
  known: Known;
  /** Says that the calls are made up or simulated. */
  label: ReactNode;
};

/** The calls behind a number. */
export function CallsSheet({ workspace, filter, list: { outcome, narrowing }, known, label }: Props) {
  const { id, revision } = workspace;
  const { simulated, ...whole } = { ...filter, ...narrowing };
  const { data, isPlaceholderData } = useInsights(workspace, { ...whole, simulated });
  const counts = isPlaceholderData ? undefined : data;
  const query = { ...whole, simulated, outcome: outcome === "all" ? undefined : outcome };

  function countOf(each: ListOutcome): number | undefined {
    if (each !== "blamed") return counts?.[each === "all" ? "calls" : each];
    return counts?.parameters.find(({ parameter }) => parameter === whole.parameter)?.blamed;
  }
  const choices = (["all", "blamed", ...OUTCOME_NAMES] as const).filter(
    (each) => each === outcome || countOf(each),
  );

  return (
    <Dialog title="Calls" shape="wide-sheet" onClose={closeList}>
      <div className="sticky top-0 z-1 flex flex-col gap-2 border-b bg-surface px-4 py-3">
        <div className="flex flex-wrap items-center gap-2">
          <Select
            aria-label="Which calls"
            value={outcome}
            onChange={({ target }) => openList(target.value as ListOutcome, narrowing)}
          >
            {choices.map((each) => {
              const count = countOf(each);
              return (
                <option key={each} value={each}>
                  {OUTCOME_LABELS[each]}
                  {count !== undefined && ` (${formatCount(count)})`}
                </option>
              );
            })}
          </Select>
          {label}
          {Object.entries(whole).map(([key, value]) => (
            <Chip key={key} text={describeFilter(key as FilterKey, value, known)} />
          ))}
          {Object.keys(narrowing).length > 0 && (
            <Button
              small
              variant="ghost"
              icon={Filter}
              className="ml-auto"
              onClick={() => setNarrowing(whole)}
            >
              Use as the filter
            </Button>
          )}
        </div>
        {MEANINGS[outcome] && <p className="text-xs text-muted">{MEANINGS[outcome]}.</p>}
      </div>
      <CallList
        workspaceId={id}
        listKey={[revision, query, counts?.updating !== undefined]}
        load={(after, signal) =>
          api("GET", "/api/workspaces/{id}/insights/calls", {
            params: { id },
            query: { ...query, after },
            signal,
          })
        }
      />
    </Dialog>
  );
}
