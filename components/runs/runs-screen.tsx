"use client";

import { History } from "lucide-react";
import { RUN_STATUSES } from "@/lib/events/vocabulary.ts";
import { hrefIn, useCurrentWorkspace } from "../data/current-workspace.ts";
import { useRunPages } from "../data/runs.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { STATUS_LOOKS } from "../timeline/labels.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Select } from "../ui/field.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { RunList } from "./run-list.tsx";

export function RunsScreen() {
  const workspaces = useWorkspaces();
  return workspaces.data ? <Runs /> : <QueryFallback query={workspaces} label="Loading runs" />;
}

function Runs() {
  const workspaceId = useCurrentWorkspace()?.id;
  const status = useUrlState("status") ?? "";
  const isAll = useUrlState("scope") === "all" || !workspaceId;
  const pages = useRunPages({ ...(status && { status }), ...(!isAll && { workspaceId }) });
  const runs = pages.data?.pages.flatMap((page) => page.runs);

  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex min-h-full max-w-6xl flex-col gap-4 px-4 py-5 sm:px-6">
        <div className="flex flex-wrap items-center gap-2">
          <h1 className="mr-auto text-xl font-semibold tracking-tight max-sm:w-full">Runs</h1>
          {workspaceId && (
            <Segmented
              hideLabel
              label="Workspaces"
              options={{ this: "This workspace", all: "All" }}
              value={isAll ? "all" : "this"}
              onChange={(scope) => setUrlState({ scope: scope === "all" ? scope : null })}
            />
          )}
          <Select
            aria-label="Status"
            value={status}
            onChange={(event) => setUrlState({ status: event.target.value })}
          >
            <option value="">Any status</option>
            {RUN_STATUSES.map((each) => (
              <option key={each} value={each}>
                {STATUS_LOOKS[each].label}
              </option>
            ))}
          </Select>
        </div>
        {!runs && <QueryFallback query={pages} label="Loading runs" />}
        {runs?.length === 0 && (
          <EmptyState
            icon={History}
            title={status ? "No run has this status" : "No runs yet"}
            action={<ButtonLink href={hrefIn(workspaceId, "/")}>Open the Playground</ButtonLink>}
          >
            Every message that you send is kept here, with its whole timeline.
          </EmptyState>
        )}
        {runs && runs.length > 0 && <RunList runs={runs} showsWorkspace={isAll} />}
        {pages.hasNextPage && (
          <Button
            className="self-center"
            busy={pages.isFetchingNextPage}
            onClick={() => pages.fetchNextPage()}
          >
            Show older runs
          </Button>
        )}
      </div>
    </div>
  );
}
