import { FlaskConical } from "lucide-react";
import { formatCount } from "@/lib/base/text.ts";
import { hasExamples } from "@/lib/workspace/message-scores.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { useEmbedder, useEmbedderAction } from "../../data/embeddings.ts";
import { EmbedderStatus } from "../../policy/embedder-status.tsx";
import { Button, ButtonLink } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { ProgressBar } from "../../ui/progress-bar.tsx";
import { showView } from "../tune-bar.tsx";
import type { Lab } from "./use-lab.ts";

/** What stands between the intents' lab and a useful line. */
export function IntentNotices({ lab }: { lab: Lab }) {
  const { workspace, draft } = lab;
  return (
    <div className="mx-auto flex w-full max-w-6xl flex-col gap-3 px-4 pt-4 empty:hidden">
      {lab.awaitedVectors && <AwaitedVectors lab={lab} {...lab.awaitedVectors} />}
      {!hasExamples(workspace.intents) && (
        <Notice
          tone="warn"
          action={
            <ButtonLink small href={hrefIn(workspace.id, "/rules", { view: "intents" })}>
              Open Rules
            </ButtonLink>
          }
        >
          No rule has examples, so the line decides nothing.
        </Notice>
      )}
      {!draft.gates.intent && (
        <Notice>The intent gate is off, so no tool is refused for these intents.</Notice>
      )}
    </div>
  );
}

function AwaitedVectors({
  lab: { workspace, lacksVectors },
  error,
  done,
  total,
}: { lab: Lab } & NonNullable<Lab["awaitedVectors"]>) {
  const { data: embedder } = useEmbedder(workspace.id);
  const retry = useEmbedderAction(workspace.id);
  // Until then, the status has the model's own progress, errors and buttons.
  const isReady = embedder?.endpoint || embedder?.local.status === "ready";
  return (
    <section aria-label="Meaning" className="flex flex-col gap-3 rounded-xl border bg-surface p-4">
      <p>
        {lacksVectors
          ? "To match by meaning, each example and message needs a vector from the model."
          : "The saved policy matches by meaning, so nothing is compared with it until the model has given its vectors."}
      </p>
      <EmbedderStatus workspaceId={workspace.id} />
      {isReady && error && (
        <Notice
          tone="bad"
          action={
            <Button small onClick={() => retry.mutate("fetch")}>
              Try again
            </Button>
          }
        >
          {error.message}
        </Notice>
      )}
      {isReady && !error && (
        <div className="flex items-center gap-3 font-mono text-xs text-muted">
          <ProgressBar label="Vectors" done={done} total={total} />
          {formatCount(done)} of {formatCount(total)}
        </div>
      )}
    </section>
  );
}

export function NoMessages({ lab: { workspace } }: { lab: Lab }) {
  const actions = (
    <>
      <ButtonLink href={hrefIn(workspace.id, "/rules", { view: "intents" })}>Open Rules</ButtonLink>
      <Button onClick={() => showView("cases")}>Add messages</Button>
    </>
  );
  return (
    <EmptyState icon={FlaskConical} title="No messages to judge" action={actions}>
      Give an intent rule two or more examples, or add messages with the intent that each should get.
    </EmptyState>
  );
}
