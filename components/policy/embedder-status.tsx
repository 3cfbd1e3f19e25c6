import { Download } from "lucide-react";
import { useState } from "react";
import type { EmbedderState } from "@/lib/contract/embeddings.ts";
import { useEmbedder, useEmbedderAction } from "../data/embeddings.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";
import { EndpointDialog } from "./endpoint-dialog.tsx";

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

type Props = {
  workspaceId: string;
  /** The `meaning` matcher is not chosen, so this only says what choosing it would take. */
  isOffer?: boolean;
  onEndpointSaved?(): void;
};

/** The model or the endpoint behind the `meaning` matcher, with the model's download. */
export function EmbedderStatus({ workspaceId, isOffer = false, onEndpointSaved }: Props) {
  const { data, error } = useEmbedder(workspaceId);
  const action = useEmbedderAction(workspaceId);
  const [isEditing, setEditing] = useState(false);
  if (!data) return <ErrorNotice error={error} />;
  const { endpoint, local } = data;
  const status = endpoint ? "ready" : local.status;
  const fetchButton = (label: string) => (
    <Button small icon={Download} busy={action.isPending} onClick={() => action.mutate("fetch")}>
      {label}
    </Button>
  );

  return (
    <div className="flex min-w-0 flex-col gap-2 text-xs">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <p
          role="status"
          aria-label="Embedding model"
          className="min-w-0 flex-1 basis-56 wrap-anywhere text-muted"
        >
          <Source state={data} />
        </p>
        {status === "absent" && !isOffer && fetchButton("Fetch the model")}
        <Button small onClick={() => setEditing(true)}>
          {endpoint ? "Change the endpoint" : "Use an endpoint"}
        </Button>
      </div>
      {status === "fetching" && (
        <div className="flex items-center gap-3">
          <ProgressBar label="Download of the model" done={local.receivedBytes} total={local.bytes} />
          <span className="font-mono text-muted">
            {megabytes(local.receivedBytes)} of {megabytes(local.bytes)} MB
          </span>
          <Button small onClick={() => action.mutate("cancel")}>
            Cancel
          </Button>
        </div>
      )}
      {status === "failed" && !isOffer && (
        <Notice tone="bad" action={fetchButton("Try again")}>
          {local.error} Without the model, a message that matches no keyword or pattern may call no tool.
        </Notice>
      )}
      <ErrorNotice error={action.error} />
      {isEditing && (
        <EndpointDialog
          workspaceId={workspaceId}
          endpoint={endpoint}
          onSaved={onEndpointSaved}
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  );
}

function Source({ state: { endpoint, local } }: { state: EmbedderState }) {
  const model = <code className="text-ink">{(endpoint ?? local).model}</code>;
  if (endpoint)
    return (
      <>
        Meaning sends examples and messages to {model} at {endpoint.baseUrl}.
      </>
    );
  if (local.status === "ready") return <>Meaning uses {model}, which is ready on this server.</>;
  return (
    <>
      Meaning fetches {model} and its runtime once, {megabytes(local.bytes)} MB, and runs it on this server.
    </>
  );
}
