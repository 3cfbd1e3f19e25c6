import clsx from "clsx";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { formatSize } from "@/lib/base/text.ts";
import type { LocalModelState } from "@/lib/contract/local-models.ts";
import { fileLabel } from "../timeline/labels.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { formatSeconds } from "../ui/format.ts";
import { ProgressBar } from "../ui/progress-bar.tsx";

type Props = {
  model: LocalModelState;
  isSelected: boolean;
  onSelect(): void;
  onCancel(): void;
  /** Missing where there is nothing of ours to delete. */
  onRemove?(): void;
};

function statusOf({ status, bytes, receivedBytes, elapsedMs = 0 }: LocalModelState): string {
  const progress = `${formatSize(receivedBytes)} of ${formatSize(bytes)}`;
  if (status === "ready") return "Ready";
  if (status === "fetching")
    return `${receivedBytes < bytes ? progress : "Checking the file"} · ${formatSeconds(elapsedMs)}`;
  return status === "absent" ? `${formatSize(bytes)}, with the runtime` : `Stopped at ${progress}`;
}

/** A model that the server has or can fetch, with its download. */
export function LocalModelRow({ model, isSelected, onSelect, onCancel, onRemove }: Props) {
  const { id, status, error } = model;
  const [isAsking, setAsking] = useState(false);
  return (
    <div
      className={clsx("flex flex-col gap-1.5 rounded-lg border px-3 py-2", isSelected && "border-accent/60")}
    >
      <div className="flex items-center gap-2">
        <label className="flex min-w-0 flex-1 cursor-pointer items-center gap-3">
          <input type="radio" name="local-model" checked={isSelected} onChange={onSelect} />
          <span className="flex min-w-0 flex-col">
            <span className="font-medium wrap-anywhere">{fileLabel(id)}</span>
            <span className="text-xs text-muted wrap-anywhere">
              {id.includes("/") ? id.split("/", 2).join("/") : "A file on the server"}
            </span>
            <span className="text-xs text-muted tabular-nums">{statusOf(model)}</span>
          </span>
        </label>
        {status === "fetching" ? (
          <Button small aria-label="Cancel the download" onClick={onCancel}>
            Cancel
          </Button>
        ) : isAsking ? (
          <Button small autoFocus variant="danger" onBlur={() => setAsking(false)} onClick={onRemove}>
            Delete the file
          </Button>
        ) : (
          onRemove && (
            <IconButton icon={Trash2} label={`Delete ${fileLabel(id)}`} onClick={() => setAsking(true)} />
          )
        )}
      </div>
      {(status === "fetching" || status === "paused") && (
        <div className="flex pb-1">
          <ProgressBar label="Download of the model" done={model.receivedBytes} total={model.bytes} />
        </div>
      )}
      {error && (
        <p role="alert" className="text-xs text-bad wrap-anywhere">
          {error}
        </p>
      )}
    </div>
  );
}
