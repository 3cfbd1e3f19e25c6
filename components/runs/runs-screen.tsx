"use client";

import { History, SearchX, Upload } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { hrefIn, useCurrentWorkspace } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { useWorkspaces } from "../data/workspaces.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { ScopeSwitch } from "../ui/scope-switch.tsx";
import { ScreenBar } from "../ui/screen-bar.tsx";
import { ShowOlder } from "../ui/show-older.tsx";
import { useFileDrop } from "../ui/use-file-drop.ts";
import { CommonRejectionList } from "./common-rejections.tsx";
import { RecordingNotice } from "./recording-notice.tsx";
import { clearFilters, RunFilters } from "./run-filters.tsx";
import { RunList } from "./run-list.tsx";
import { SampleRuns } from "./sample-runs.tsx";
import { useRunSearch, useUrlFilter } from "./use-runs.ts";

const ImportDialog = lazy(() => import("./import-dialog.tsx"));

export function RunsScreen() {
  const workspaces = useWorkspaces();
  return workspaces.data ? <Runs /> : <QueryFallback query={workspaces} label="Loading runs" />;
}

function Runs() {
  const workspace = useCurrentWorkspace();
  const isAll = useUrlState("scope") === "all" || !workspace;
  const chosen = useUrlFilter();
  const { batches = "hide", ...narrowing } = chosen;
  const filter = { ...narrowing, batches, ...(!isAll && { workspaceId: workspace.id }) };
  const pages = useRunSearch(filter);
  const runs = pages.data?.pages.flatMap((page) => page.runs);
  const isFiltered = Object.keys(narrowing).length > 0;
  const hiddenNote =
    batches === "hide" && " Runs from Compare are left out until you choose “Batch runs shown”.";
  const [importing, setImporting] = useState<File[]>();
  useFileDrop(setImporting);

  return (
    <>
      <ScreenBar title="Runs">
        {workspace && (
          <>
            <ScopeSwitch isAll={isAll} />
            <Button small icon={Upload} onClick={() => setImporting([])}>
              Import
            </Button>
          </>
        )}
      </ScreenBar>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex min-h-full max-w-7xl flex-col gap-4 p-4 sm:p-6">
          <RecordingNotice />
          <RunFilters filter={chosen} />
          <div className="flex flex-1 gap-x-6 gap-y-4 max-lg:flex-col">
            <div
              aria-busy={pages.isPlaceholderData}
              className="flex min-w-0 flex-1 flex-col gap-4 aria-busy:opacity-70"
            >
              {!runs && <QueryFallback query={pages} label="Loading runs" />}
              {runs?.length === 0 && isFiltered && (
                <EmptyState
                  icon={SearchX}
                  title="No run matches"
                  action={<Button onClick={clearFilters}>Clear the filters</Button>}
                >
                  A search finds the starts of words in your prompts and in the names that were called. It
                  does not read replies or model names.
                  {hiddenNote}
                </EmptyState>
              )}
              {runs?.length === 0 && !isFiltered && (
                <EmptyState
                  icon={History}
                  title="No runs yet"
                  action={<ButtonLink href={hrefIn(workspace?.id, "/")}>Open the Playground</ButtonLink>}
                >
                  Every message that you send is kept here, with its whole timeline. Import a transcript of
                  your own agent to see what Toolgate would have caught.
                  {hiddenNote}
                </EmptyState>
              )}
              {runs && runs.length > 0 && <RunList runs={runs} showsWorkspace={isAll} />}
              <ShowOlder pages={pages} what="runs" />
            </div>
            <aside className="flex shrink-0 flex-col gap-5 max-lg:empty:hidden lg:w-64">
              {runs && runs.length > 0 && <CommonRejectionList filter={filter} />}
              {runs && workspace && <SampleRuns workspaceId={workspace.id} />}
            </aside>
          </div>
        </div>
        <Suspense>
          {workspace && importing && (
            <ImportDialog workspace={workspace} files={importing} onClose={() => setImporting(undefined)} />
          )}
        </Suspense>
      </div>
    </>
  );
}
