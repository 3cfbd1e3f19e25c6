"use client";

import { Plus, Wrench } from "lucide-react";
import { useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useDrafts } from "../data/use-draft.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { McpButton } from "../mcp/mcp-button.tsx";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { ExportButton } from "../transfer/export-button.tsx";
import { ImportButton } from "../transfer/import-button.tsx";
import { Button } from "../ui/button.tsx";
import { Count } from "../ui/count.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { Spinner } from "../ui/spinner.tsx";
import { FilesView } from "./files/files-view.tsx";
import { LintView } from "./lint/lint-view.tsx";
import { useLint } from "./lint/use-lint.ts";
import { NEW, openTool, useOpenItem } from "./open-item.ts";
import { ToolsView } from "./tools-view.tsx";

export function CatalogScreen() {
  return <WithWorkspace screen={Catalog} />;
}

function Catalog({ workspace }: { workspace: StoredWorkspace }) {
  const named = useUrlState("view");
  const view = named === "lint" || named === "files" ? named : "tools";
  const lint = useLint(workspace);
  const report = lint.data;
  const problems = report ? report.findings.length + report.confusion.found : 0;
  const open = useOpenItem("tool");
  const hasDrafts = useDrafts(`tool-drafts:${workspace.id}`).size > 0;
  const [importing, setImporting] = useState<File[]>();
  const isEmpty = view === "tools" && workspace.tools.length === 0 && open === undefined && !hasDrafts;

  const views = {
    tools: (
      <>
        Tools <Count of={workspace.tools.length} />
      </>
    ),
    lint: (
      <>
        Lint{" "}
        <span className="inline-block min-w-3.5 [&>svg]:inline [&>svg]:align-[-2px]">
          {lint.isFetching ? (
            <Spinner />
          ) : (
            report && <Count of={problems} tone={problems > 0 ? "warn" : "neutral"} />
          )}
        </span>
      </>
    ),
    files: (
      <>
        Files <Count of={Object.keys(workspace.files).length} />
      </>
    ),
  };

  return (
    <>
      <ScreenBar
        title="Catalog"
        beside={
          <ViewSwitch
            options={views}
            value={view}
            onChange={(next) => setUrlState({ view: next === "tools" ? null : next })}
          />
        }
      >
        <ImportButton workspace={workspace} files={importing} setFiles={setImporting} />
        <McpButton workspace={workspace} />
        <ExportButton small workspace={workspace} />
        <Button small variant="primary" icon={Plus} onClick={() => openTool(NEW)}>
          New tool
        </Button>
      </ScreenBar>
      <div key={view} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        {isEmpty && <NoTools onImport={() => setImporting([])} />}
        {view === "tools" && !isEmpty && <ToolsView workspace={workspace} report={report} />}
        {view === "lint" &&
          (report ? (
            <LintView report={report} />
          ) : (
            <QueryFallback query={lint} label="Linting the catalog" />
          ))}
        {view === "files" && <FilesView workspace={workspace} />}
      </div>
    </>
  );
}

function NoTools({ onImport }: { onImport(): void }) {
  const actions = (
    <>
      <Button variant="primary" onClick={onImport}>
        Paste definitions
      </Button>
      <Button onClick={() => openTool(NEW)}>Write a tool</Button>
    </>
  );
  return (
    <EmptyState icon={Wrench} title="No tools yet" action={actions}>
      Paste the definitions that you already have, drop a file on this page, or connect a server under MCP.
    </EmptyState>
  );
}
