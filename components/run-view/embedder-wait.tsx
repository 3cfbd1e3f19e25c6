import { useEmbedder } from "../data/embeddings.ts";
import { ProgressBar } from "../ui/progress-bar.tsx";

/** Says why a run has not begun, while the model that its intent needs is being fetched. */
export default function EmbedderWait({ workspaceId }: { workspaceId: string }) {
  const { endpoint, local } = useEmbedder(workspaceId, { isAwaited: true }).data ?? {};
  if (endpoint || local?.status !== "fetching") return null;
  return (
    <p className="flex max-w-xl items-center gap-3 text-xs text-muted">
      Fetching {local.model}, to tell the intent
      <ProgressBar label="Download of the model" done={local.receivedBytes} total={local.bytes} />
    </p>
  );
}
