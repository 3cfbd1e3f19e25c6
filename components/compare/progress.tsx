import { Play, Square } from "lucide-react";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import { typedKeyFor } from "../data/model-choice.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";
import { BATCH_STATUSES } from "./looks.ts";
import { useCancelBatch, useResumeBatch } from "./use-batches.ts";

/** How far a batch has got, with the way to stop it or to carry it on. */
export function BatchProgress({ batch }: { batch: Batch }) {
  const cancel = useCancelBatch(batch.id);
  const { status, progress, columns } = batch;
  const apart = columns.reduce(
    (sum, { summary }) => sum + summary.apart.provider + summary.apart.unfinished,
    0,
  );
  const isOpen = status === "running" || status === "paused";
  return (
    <div className="flex flex-col gap-2">
      <div className="flex min-h-7 items-center gap-3 text-xs text-muted">
        <span role="status" className="font-medium text-ink">
          {BATCH_STATUSES[status].label}
        </span>
        <span className="tabular-nums">
          {formatCount(progress.done)} of {plural(progress.total, "run")}
        </span>
        {status !== "completed" && <ProgressBar label="Runs done" {...progress} />}
        {isOpen && (
          <Button small icon={Square} busy={cancel.isPending} onClick={() => cancel.mutate()}>
            Cancel
          </Button>
        )}
      </div>
      <ErrorNotice error={cancel.error} />
      {batch.pausedBecause && <Notice tone="warn">{batch.pausedBecause}</Notice>}
      {apart > 0 && (
        <Notice tone="warn">
          Counted apart, and in no figure: {plural(apart, "run")} whose provider failed or that did not
          finish.
        </Notice>
      )}
      {status !== "running" && (status !== "completed" || apart > 0) && <ResumeForm batch={batch} />}
    </div>
  );
}

function ResumeForm({ batch }: { batch: Batch }) {
  const resume = useResumeBatch(batch.id);
  // Columns on one server share its key, and no other server is sent it.
  const servers = batch.columns.map(({ typedKey, model }) =>
    typedKey && "id" in model && model.provider !== "local"
      ? { address: model.baseUrl ?? model.provider, model }
      : undefined,
  );
  const asked = new Map(servers.flatMap((server) => (server ? [[server.address, server.model]] : [])));
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = new FormData(event.currentTarget);
        resume.mutate({
          apiKeys: servers.map((server) => (server ? String(typed.get(server.address)) : null)),
        });
      }}
    >
      {[...asked].map(([address, model]) => (
        <Field key={address} label={`API key for ${address}`} className="w-80">
          {(control) => (
            <Input
              {...control}
              mono
              required
              type="password"
              name={address}
              defaultValue={typedKeyFor(model)}
            />
          )}
        </Field>
      ))}
      <Button type="submit" icon={Play} busy={resume.isPending}>
        {batch.status === "completed" ? "Run those again" : "Resume"}
      </Button>
      <ErrorNotice error={resume.error} className="w-full" />
    </form>
  );
}
