import { History, Trash2 } from "lucide-react";
import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { BatchListing } from "@/lib/contract/batches.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatMoment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { BatchConditions } from "./conditions.tsx";
import { BATCH_STATUSES } from "./looks.ts";
import { showBatch, useBatches, useDeleteBatch } from "./use-batches.ts";

export function BatchHistoryButton({ workspaceId }: { workspaceId: string }) {
  const [isOpen, setOpen] = useState(false);
  const query = useBatches(workspaceId);
  const unfinished = query.data?.find(({ status }) => status === "running" || status === "paused");
  const close = (): void => setOpen(false);
  return (
    <>
      <Button small icon={History} onClick={() => setOpen(true)}>
        History
        {unfinished && <StatusBadge {...unfinished} className="max-sm:hidden" />}
      </Button>
      {isOpen && (
        <Dialog title="Comparisons and batches" shape="sheet" onClose={close}>
          {!query.data && <QueryFallback query={query} label="Loading the history" />}
          {query.data?.length === 0 && (
            <EmptyState icon={History} title="Nothing compared yet">
              Every comparison and batch in this workspace is kept here.
            </EmptyState>
          )}
          <ul className="divide-y">
            {query.data?.map((batch) => (
              <Entry key={batch.id} batch={batch} onOpen={close} />
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

function StatusBadge({ status, className }: Pick<BatchListing, "status"> & { className?: string }) {
  const { tone, label } = BATCH_STATUSES[status];
  return (
    <Badge tone={tone} className={className}>
      {label}
    </Badge>
  );
}

function Entry({ batch, onOpen }: { batch: BatchListing; onOpen(): void }) {
  const [isAsking, setAsking] = useState(false);
  const remove = useDeleteBatch();
  const isShown = useUrlState("b") === batch.id;
  const view = batch.promptCount > 1 ? "batch" : "one";
  const title = view === "batch" ? `Batch of ${plural(batch.promptCount, "prompt")}` : batch.title;
  return (
    <li className="flex flex-col gap-1.5 px-4 py-3">
      <div className="flex items-center gap-2">
        <button
          type="button"
          className="mr-auto truncate rounded text-left font-medium hover:text-accent"
          onClick={() => {
            showBatch(view, batch.id);
            onOpen();
          }}
        >
          {title}
        </button>
        <StatusBadge status={batch.status} />
        <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setAsking(!isAsking)} />
      </div>
      <p className="text-xs text-muted">
        {formatMoment(batch.createdAt)} · {batch.columns.map(({ label }) => label).join(", ")}
      </p>
      <BatchConditions {...batch} />
      {isAsking && (
        <Button
          small
          variant="danger"
          busy={remove.isPending}
          onClick={() => {
            if (isShown) showBatch(view);
            remove.mutate(batch.id);
          }}
        >
          Delete its scores, and keep its runs
        </Button>
      )}
      <ErrorNotice error={remove.error} />
    </li>
  );
}
