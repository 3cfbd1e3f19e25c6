"use client";

import { ChevronDown, FileUp, FlaskConical, FolderOpen, Upload } from "lucide-react";
import { lazy, Suspense } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { RecordingNotice } from "../runs/recording-notice.tsx";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Count } from "../ui/count.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Loading } from "../ui/spinner.tsx";
import { CallsSheet } from "./calls/calls-sheet.tsx";
import { ImportDialog } from "./logs/import-dialog.tsx";
import { LogsView } from "./logs/logs-view.tsx";
import { holdsSampleLog } from "./logs/sample.ts";
import { UploadPanel } from "./logs/upload-panel.tsx";
import { isUnderWay, useUploads } from "./logs/uploads.ts";
import { useFileChoice } from "./logs/use-file-choice.tsx";
import { Welcome } from "./logs/welcome.tsx";
import { Overview } from "./overview/overview.tsx";
import {
  openView,
  setSimulated,
  useNarrowing,
  useOpenList,
  useSimulated,
  useView,
  type View,
} from "./place.ts";
import { useFollowRevision, useInsights, useLogs, useProposals } from "./queries.ts";
import { useWhatIf } from "./what-if/use-what-if.ts";

/** It brings the editors of schemas and rules. */
const WhatIfView = lazy(() => import("./what-if/what-if-view.tsx"));

export function InsightsScreen() {
  return <WithWorkspace screen={Insights} />;
}

function Insights({ workspace }: { workspace: StoredWorkspace }) {
  useFollowRevision(workspace);
  const view = useView();
  const simulated = useSimulated();
  const narrowing = useNarrowing();
  const list = useOpenList();
  const files = useFileChoice();
  const uploads = useUploads(workspace.id);
  const sending = uploads.filter(isUnderWay);
  const counts = useInsights(workspace, { simulated }, sending.length > 0);
  const logList = useLogs(workspace.id);
  const [all, logs] = [counts.data, logList.data];
  const isSettled = sending.length === 0 && !all?.updating && !counts.isPlaceholderData;
  const proposals = useProposals(
    workspace,
    simulated,
    all?.calls ?? 0,
    isSettled && Boolean(all?.problems.length),
  );
  const whatIf = useWhatIf(workspace, simulated);
  const isMadeUp = holdsSampleLog([...(logs ?? []), ...sending.flatMap(({ files }) => files)]);
  // The filter is the overview's. It waits in the address while another view is open.
  const filter = { ...(view === "overview" && narrowing), simulated };
  const label = (simulated || isMadeUp) && (
    <Badge tone="warn" icon={FlaskConical}>
      {simulated ? "Simulated" : "Made up"}
    </Badge>
  );

  function content() {
    if (!all || !logs) return <QueryFallback query={all ? logList : counts} label="Counting the calls" />;
    if (view === "logs")
      return <LogsView workspaceId={workspace.id} logs={logs} isMadeUp={isMadeUp} onPick={files.pick} />;
    if (view === "what-if")
      return <WhatIfView whatIf={whatIf} all={all} proposals={proposals} label={label} />;
    if (all.calls > 0 || simulated)
      return <Overview {...{ workspace, filter, all, logs, proposals, whatIf }} />;
    if (sending.length > 0 || all.updating) return <Loading label="Waiting for the first calls" />;
    return <Welcome workspaceId={workspace.id} onPick={files.pick} />;
  }

  return (
    <>
      <ScreenBar
        title="Insights"
        beside={
          <ViewSwitch<View>
            options={{
              overview: "Overview",
              "what-if": (
                <>What if {whatIf.changes.length > 0 && <Count of={whatIf.changes.length} tone="warn" />}</>
              ),
              logs: "Logs",
            }}
            value={view}
            onChange={openView}
          />
        }
      >
        {label}
        {view !== "logs" && Boolean(simulated || all?.simulatedCalls) && (
          <Segmented
            hideLabel
            label="Real or simulated calls"
            options={{
              real: isMadeUp ? "The log" : "Real",
              only: <>Simulated {all && <Count of={all.simulatedCalls} />}</>,
            }}
            value={simulated ?? "real"}
            onChange={(kind) => setSimulated(kind === "only")}
          />
        )}
        <Menu
          align="end"
          trigger={
            <Button small icon={Upload} busy={files.isListing}>
              Import
              <ChevronDown aria-hidden className="text-muted" />
            </Button>
          }
        >
          <MenuItem icon={FileUp} onSelect={() => files.pick("files")}>
            Files
          </MenuItem>
          <MenuItem icon={FolderOpen} onSelect={() => files.pick("folder")}>
            A folder
          </MenuItem>
        </Menu>
      </ScreenBar>
      <div key={view} className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex min-h-full max-w-[90rem] flex-col gap-4 p-4 sm:px-6">
          <RecordingNotice />
          <UploadPanel workspaceId={workspace.id} uploads={uploads} />
          {simulated ? (
            <Notice tone="warn">
              Only runs that were simulated, injected or played by hand. These are not a real model's rates.
            </Notice>
          ) : (
            isMadeUp && (
              <Notice tone="warn">
                This log is made up: its models do not exist, and its figures say nothing about any real one.
                Drop a log of your own, and it gets a workspace of its own.
              </Notice>
            )
          )}
          {all?.spansWarning && view !== "what-if" && (
            <Notice tone="warn">
              <strong className="font-medium">Spans arrive, but no call can be read from them.</strong>{" "}
              <InlineCode text={all.spansWarning} />
            </Notice>
          )}
          {all?.updating && (
            <Notice tone="accent">
              <div className="flex flex-wrap items-center gap-x-3">
                Calls are being judged under the workspace as it is now, so the figures may still change.
                <span className="flex flex-1 basis-24">
                  <ProgressBar label="Judged" {...all.updating} />
                </span>
              </div>
            </Notice>
          )}
          {all && <ErrorNotice error={counts.error} />}
          <Suspense fallback={<Loading label="Loading the editors" />}>{content()}</Suspense>
        </div>
      </div>
      {files.inputs}
      {files.isOver && (
        <div className="pointer-events-none fixed inset-2 z-40 flex items-center justify-center rounded-2xl border-2 border-dashed border-accent bg-accent-soft/90 text-lg font-semibold text-accent">
          Drop logs or folders to import them
        </div>
      )}
      {files.chosen && (
        <ImportDialog
          workspace={workspace}
          chosen={files.chosen}
          isMadeUp={isMadeUp}
          onClose={files.forget}
        />
      )}
      {list && all && logs && (
        <CallsSheet
          workspace={workspace}
          filter={filter}
          list={list}
          known={{ logs, problems: all.problems }}
          label={label}
        />
      )}
    </>
  );
}
