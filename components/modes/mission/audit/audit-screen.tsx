"use client";

import { Download, ScrollText } from "lucide-react";
import { plural } from "@/lib/base/text.ts";
import { apiUrl } from "../../../data/api.ts";
import { hrefIn, useCurrentWorkspace } from "../../../data/current-workspace.ts";
import { useUrlState } from "../../../data/use-url-state.ts";
import { useWorkspaces } from "../../../data/workspaces.ts";
import { Button, ButtonLink } from "../../../ui/button.tsx";
import { downloadUrl } from "../../../ui/download.ts";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { QueryFallback } from "../../../ui/query-fallback.tsx";
import { ScopeSwitch } from "../../../ui/scope-switch.tsx";
import { ScreenBar } from "../../../ui/screen-bar.tsx";
import { ShowOlder } from "../../../ui/show-older.tsx";
import { FiguresView } from "./figures-view.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { RecordList } from "./record-list.tsx";
import { useAuditPages, useAuditSummary, useFilters } from "./use-audit.ts";

const FORMATS = [
  { format: "jsonl", label: "JSON Lines" },
  { format: "csv", label: "CSV" },
] as const;

export function AuditScreen() {
  const workspaces = useWorkspaces();
  return workspaces.data ? <Audit /> : <QueryFallback query={workspaces} label="Loading the audit log" />;
}

function Audit() {
  const workspaceId = useCurrentWorkspace()?.id;
  const isAll = useUrlState("scope") === "all" || !workspaceId;
  const filters = useFilters();
  const isFiltered = Object.keys(filters).length > 0;
  const query = { ...filters, ...(!isAll && { workspaceId }) };
  const summary = useAuditSummary(query);
  const pages = useAuditPages(query);
  const records = pages.data?.pages.flatMap((page) => page.records);
  const playground = hrefIn(workspaceId, "/", { mode: "mission" });

  return (
    <>
      <ScreenBar title="Audit log" back={{ label: "Playground", href: playground }}>
        {workspaceId && <ScopeSwitch isAll={isAll} />}
        <Menu
          align="end"
          trigger={
            <Button small icon={Download} disabled={!records?.length}>
              Export
            </Button>
          }
        >
          {FORMATS.map(({ format, label }) => (
            <MenuItem
              key={format}
              detail={summary.data && plural(summary.data.total, "record")}
              onSelect={() =>
                downloadUrl(apiUrl("GET", "/api/audit/export", { query: { ...query, format } }))
              }
            >
              {label}
            </MenuItem>
          ))}
        </Menu>
      </ScreenBar>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex min-h-full max-w-7xl flex-col gap-4 p-4 sm:p-6">
          {(isFiltered || records?.length !== 0) && <FilterBar filters={filters} summary={summary.data} />}
          {!records && <QueryFallback query={pages} label="Loading the audit log" />}
          {records?.length === 0 && (
            <EmptyState
              icon={ScrollText}
              title={isFiltered ? "No record matches these filters" : "No mission has run yet"}
              action={!isFiltered && <ButtonLink href={playground}>Propose a mission</ButtonLink>}
            >
              {isFiltered
                ? "Widen or clear them to see more."
                : "Approve one in the Playground. Its intent, tool and outcome are kept here."}
            </EmptyState>
          )}
          {records && records.length > 0 && (
            <>
              {summary.data ? (
                <FiguresView sources={summary.data.sources} isFiltered={isFiltered} />
              ) : (
                <QueryFallback query={summary} label="Counting" />
              )}
              <h2 className="-mb-2 font-semibold">
                {summary.data ? plural(summary.data.total, "record") : "Records"}
                <span className="font-normal text-muted">
                  {" "}
                  · one for each approved mission, however it ended
                </span>
              </h2>
              <RecordList records={records} workspaceId={isAll ? undefined : workspaceId} />
            </>
          )}
          <ShowOlder pages={pages} what="records" />
        </div>
      </div>
    </>
  );
}
