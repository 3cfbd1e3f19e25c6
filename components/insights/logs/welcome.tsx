import { FlaskConical } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { DropZone } from "./drop-zone.tsx";
import { OtherWays } from "./other-ways.tsx";
import { useOpenSample } from "./sample.ts";
import type { PickFiles } from "./use-file-choice.tsx";

/** What a workspace without calls shows. */
export function Welcome({ workspaceId, onPick }: { workspaceId: string; onPick: PickFiles }) {
  const sample = useOpenSample();
  return (
    <div className="mx-auto flex w-full max-w-4xl flex-col gap-4">
      <DropZone title="Drop your agent's log, and see what fails and what would fix it" onPick={onPick} />
      <section className="flex flex-wrap items-center gap-x-6 gap-y-2 rounded-xl border bg-surface p-4">
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-semibold">No log at hand?</h2>
          <p className="text-xs text-muted">
            Look around in four made-up weeks of a bicycle rental's agent. Its models and figures are
            invented, and it opens in a workspace of its own.
          </p>
        </div>
        <Button icon={FlaskConical} busy={sample.isPending || sample.isSuccess} onClick={sample.open}>
          Open the sample log
        </Button>
        <ErrorNotice error={sample.error} className="w-full" />
      </section>
      <OtherWays workspaceId={workspaceId} />
    </div>
  );
}
