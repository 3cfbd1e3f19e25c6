import { SearchX } from "lucide-react";
import { canonicalJson } from "@/lib/base/json/value.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { InsightsFilter, Log } from "@/lib/contract/insights.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { rateOf } from "@/lib/insights/findings.ts";
import type { Insights } from "@/lib/insights/schema.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { ButtonLink } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { QueryFallback } from "../../ui/query-fallback.tsx";
import { Figure } from "../figure.tsx";
import { openList } from "../place.ts";
import { type ProposalsQuery, useInsights } from "../queries.ts";
import type { WhatIf } from "../what-if/use-what-if.ts";
import { Breakdowns } from "./breakdowns.tsx";
import { FilterChips, FilterMenus } from "./filter-bar.tsx";
import { MissesCard } from "./misses-card.tsx";
import { OutcomeGrid } from "./outcome-grid.tsx";
import { ProblemList } from "./problem-list.tsx";
import { TimeChart } from "./time-chart.tsx";

type Props = {
  workspace: StoredWorkspace;
  filter: InsightsFilter;
  /** The counts without the filter. */
  all: Insights;
  logs: readonly Log[];
  proposals: ProposalsQuery;
  whatIf: WhatIf;
};

export function Overview({ workspace, filter, all, logs, proposals, whatIf }: Props) {
  const { simulated, ...narrowing } = filter;
  const query = useInsights(workspace, filter);
  const insights = query.data;
  const filters = { narrowing, all, logs: simulated ? [] : logs };
  return (
    <div
      aria-busy={query.isPlaceholderData}
      className="flex flex-1 flex-col gap-4 transition-opacity aria-busy:opacity-70"
    >
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        {insights ? <Totals insights={insights} /> : <span />}
        <FilterMenus {...filters} />
        <FilterChips {...filters} />
      </div>
      {!insights && <QueryFallback query={query} label="Counting the calls" />}
      {insights?.calls === 0 && (
        <EmptyState icon={SearchX} title="No call matches">
          Remove a filter to see more.
        </EmptyState>
      )}
      {insights && insights.calls > 0 && (
        <>
          <UncheckedNotice workspaceId={workspace.id} count={insights.unchecked} />
          <Breakdowns insights={insights} narrowing={narrowing} />
          <div className="grid items-start gap-4 lg:grid-cols-3">
            <div className="min-w-0 lg:col-span-2">
              <ProblemList problems={insights.problems} proposals={proposals} whatIf={whatIf} />
            </div>
            <div className="grid min-w-0 gap-4 sm:max-lg:grid-cols-2 lg:sticky lg:top-4">
              <TimeChart insights={insights} narrowing={narrowing} />
              <OutcomeGrid counts={insights} />
              <MissesCard
                key={canonicalJson(filter)}
                workspaceId={workspace.id}
                filter={filter}
                problems={insights.problems}
              />
            </div>
          </div>
        </>
      )}
    </div>
  );
}

function Totals({ insights }: { insights: Insights }) {
  const { calls, conversations } = insights;
  const share = (outcome: "failed" | "rejected", colour: string) => (
    <span>
      <Figure
        count={insights[outcome]}
        onOpen={() => openList(outcome)}
        className={`text-lg font-semibold ${colour}`}
      >
        {formatCount(insights[outcome])} {outcome}
      </Figure>{" "}
      ({rateOf(insights, outcome)})
    </span>
  );
  return (
    <p className="flex flex-wrap items-baseline gap-x-5 text-muted">
      <span>
        <Figure count={calls} onOpen={() => openList("all")} className="text-lg font-semibold text-ink">
          {plural(calls, "call")}
        </Figure>{" "}
        in {plural(conversations, "conversation")}
      </span>
      {share("failed", "text-bad")}
      {share("rejected", "text-accent")}
    </p>
  );
}

function UncheckedNotice({ workspaceId, count }: { workspaceId: string; count: number }) {
  if (count === 0) return null;
  const action = (
    <ButtonLink small href={hrefIn(workspaceId, "/catalog")} className="text-ink">
      Open the Catalog
    </ButtonLink>
  );
  return (
    <Notice tone="warn" action={action}>
      Tool names went unchecked in{" "}
      <Figure count={count} onOpen={() => openList("unchecked")} className="font-medium">
        {plural(count, "call")}
      </Figure>
      , since their log has no tool definitions and the catalog does not fit it. Import your agent's tools,
      and these calls are judged again.
    </Notice>
  );
}
