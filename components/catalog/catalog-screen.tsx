"use client";

import clsx from "clsx";
import { Plus, Wrench } from "lucide-react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { formatCount } from "@/lib/validator/text.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { McpButton } from "../mcp/mcp-button.tsx";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { ExportButton } from "../transfer/export-button.tsx";
import { ImportButton } from "../transfer/import-button.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Spinner } from "../ui/spinner.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { useDrafts } from "./drafts/use-draft.ts";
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
  const open = useOpenItem("tool");
  const hasDrafts = useDrafts(`tool-drafts:${workspace.id}`).size > 0;
  const isEmpty = view === "tools" && workspace.tools.length === 0 && open === undefined && !hasDrafts;

  const tabs = {
    tools: (
      <>
        Tools <Count of={workspace.tools.length} />
      </>
    ),
    lint: (
      <>
        Lint{" "}
        {lint.isFetching ? (
          <Spinner />
        ) : (
          report && <Count of={report.findings.length + report.confusion.found} />
        )}
      </>
    ),
    files: (
      <>
        Files <Count of={Object.keys(workspace.files).length} />
      </>
    ),
  };

  // The toolbar is moved into the empty state rather than repeated there: it holds dialogs and takes dropped files.
  return (
    <div
      className={clsx(
        "grid min-h-0 flex-1 grid-cols-[auto_minmax(0,1fr)]",
        isEmpty ? "grid-rows-[auto_3fr_2fr]" : "grid-rows-[auto_minmax(0,1fr)]",
      )}
    >
      <h1
        className={clsx(
          "flex h-11 items-center border-b bg-surface px-4 font-semibold",
          isEmpty ? "col-span-full" : "max-sm:sr-only",
        )}
      >
        Catalog
      </h1>
      <div
        className={clsx(
          "flex gap-1.5 px-4",
          isEmpty
            ? "col-span-full row-start-3 flex-wrap content-start justify-center"
            : "h-11 items-center overflow-x-auto border-b bg-surface max-sm:col-span-full sm:justify-end",
        )}
      >
        <ImportButton small={!isEmpty} workspace={workspace} />
        <McpButton small={!isEmpty} workspace={workspace} />
        {!isEmpty && <ExportButton small workspace={workspace} />}
        <Button small={!isEmpty} variant="primary" icon={Plus} onClick={() => openTool(NEW)}>
          New tool
        </Button>
      </div>
      <Tabs
        label="Catalog"
        tabs={tabs}
        value={view}
        onChange={(next) => setUrlState({ view: next === "tools" ? null : next })}
        className="col-span-full row-start-2 *:first:bg-surface"
      >
        {isEmpty && (
          <div className="mt-auto -mb-4">
            <EmptyState icon={Wrench} title="No tools yet">
              Import the definitions that you already have, connect an MCP server, or write a tool by hand.
              You can also drop a file on this page.
            </EmptyState>
          </div>
        )}
        {view === "tools" && !isEmpty && <ToolsView workspace={workspace} report={report} />}
        {view === "lint" &&
          (report ? (
            <LintView report={report} />
          ) : (
            <QueryFallback query={lint} label="Linting the catalog" />
          ))}
        {view === "files" && <FilesView workspace={workspace} />}
      </Tabs>
    </div>
  );
}

function Count({ of }: { of: number }) {
  return <span className="font-mono text-2xs font-normal text-muted">{formatCount(of)}</span>;
}
