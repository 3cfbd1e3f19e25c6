"use client";

import { Wrench } from "lucide-react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { BatchForm } from "./batch-form.tsx";
import { BatchResults } from "./batch-results.tsx";
import { BatchHistoryButton } from "./history-button.tsx";
import { OnePrompt } from "./one-prompt.tsx";
import { startersFor } from "./setup.ts";
import { showBatch, useBatch } from "./use-batches.ts";

type Props = { workspace: StoredWorkspace };
type View = "one" | "batch";

export function CompareScreen() {
  return <WithWorkspace screen={Compare} />;
}

function Compare({ workspace }: Props) {
  const view = useUrlState("view") === "batch" ? "batch" : "one";
  const id = useUrlState("b");
  return (
    <>
      <ScreenBar
        title="Compare"
        beside={
          <ViewSwitch<View>
            options={{ one: "One prompt", batch: "Batch" }}
            value={view}
            onChange={(next) => showBatch(next)}
          />
        }
      >
        <BatchHistoryButton workspaceId={workspace.id} />
      </ScreenBar>
      <div key={`${view}:${id}`} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Content workspace={workspace} view={view} id={id} />
      </div>
    </>
  );
}

function Content({ workspace, view, id }: Props & { view: View; id: string | undefined }) {
  const query = useBatch(id);
  const batch = query.data;
  if (id && !batch) return <QueryFallback query={query} label="Loading the comparison" />;
  if (batch && (view === "batch" || batch.prompts.length > 1))
    return <BatchResults batch={batch} error={query.error} />;
  const [starter, ...others] = startersFor(workspace);
  if (!starter) {
    const action = <ButtonLink href={hrefIn(workspace.id, "/catalog")}>Open the Catalog</ButtonLink>;
    return (
      <EmptyState icon={Wrench} title="No tool to call yet" action={action}>
        Add or import some tools, then compare how each policy handles a wrong call to them.
      </EmptyState>
    );
  }
  if (view === "batch") return <BatchForm workspace={workspace} />;
  return (
    <OnePrompt workspace={workspace} batch={batch} error={query.error} starters={[starter, ...others]} />
  );
}
