import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { Log } from "@/lib/contract/insights.ts";
import { api } from "../../data/api.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { ChartCard } from "../../tune/lab/chart-parts.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { formatMoment } from "../../ui/format.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Figure } from "../figure.tsx";
import { openList, openView, useNarrowing } from "../place.ts";
import { refreshCalls } from "../queries.ts";
import { useFirstFew } from "../use-first-few.tsx";
import { DropZone } from "./drop-zone.tsx";
import { OtherWays } from "./other-ways.tsx";
import type { PickFiles } from "./use-file-choice.tsx";

const FIRST_LOGS = 20;

type Props = { workspaceId: string; logs: readonly Log[]; isMadeUp: boolean; onPick: PickFiles };

export function LogsView({ workspaceId, logs, isMadeUp, onPick }: Props) {
  const { shown, more } = useFirstFew(logs, FIRST_LOGS, "logs");
  const [doomed, setDoomed] = useState<Log>();
  return (
    <div className="mx-auto flex w-full max-w-4xl flex-col gap-4">
      {logs.length > 0 && (
        <ChartCard
          title="Imported logs"
          note="A call that came twice counts in the log that brought it first"
        >
          <ul className="-my-2 divide-y">
            {shown.map((log) => (
              <li key={log.id} className="flex items-center gap-4 py-2">
                <div className="min-w-0 flex-1">
                  <button
                    type="button"
                    title="Show the overview of this log"
                    onClick={() => openView("overview", { log: log.id })}
                    className="rounded text-left font-mono font-medium wrap-anywhere hover:text-accent"
                  >
                    {log.name}
                  </button>
                  <p className="text-xs text-muted">{formatMoment(log.createdAt)}</p>
                </div>
                <div className="text-right">
                  <Figure count={log.calls} onOpen={() => openList("all", { log: log.id })}>
                    {plural(log.calls, "call")}
                  </Figure>
                  <p className="text-xs text-muted">{plural(log.conversations, "conversation")}</p>
                </div>
                <IconButton icon={Trash2} label={`Delete ${log.name}`} onClick={() => setDoomed(log)} />
              </li>
            ))}
          </ul>
          {more}
        </ChartCard>
      )}
      <DropZone title={isMadeUp ? "Drop a log of your own" : "Drop logs here"} onPick={onPick} />
      {!isMadeUp && <OtherWays workspaceId={workspaceId} />}
      {doomed && <DeleteDialog workspaceId={workspaceId} log={doomed} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}

function DeleteDialog({ workspaceId, log, onClose }: { workspaceId: string; log: Log; onClose(): void }) {
  const client = useQueryClient();
  const filtered = useNarrowing().log;
  const remove = useMutation({
    mutationFn: () => api("DELETE", "/api/logs/{id}", { params: { id: log.id } }),
    onSuccess() {
      if (filtered === log.id) setUrlState({ log: null });
      return refreshCalls(client, workspaceId);
    },
  });
  return (
    <Dialog title="Delete log" onClose={onClose}>
      <p className="wrap-anywhere">
        <code className="font-semibold">{log.name}</code> will be deleted from Toolgate, with its{" "}
        {plural(log.calls, "call")} and your marks on them. Tools and cases that came from it stay.
      </p>
      <ErrorNotice error={remove.error} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="danger"
          busy={remove.isPending}
          onClick={() => remove.mutate(undefined, { onSuccess: onClose })}
        >
          Delete
        </Button>
      </DialogActions>
    </Dialog>
  );
}
