import type { EventOf } from "@/lib/events/schema.ts";
import { asksModel, selectorOf } from "@/lib/modes/mission/vocabulary.ts";
import { ModelBadge, ProxyBadge } from "./labels.tsx";
import { SelectorBadge } from "./selector-badge.tsx";

/** Who made a run's proposals: its model or, in a mission that asked none, what selected the tool. */
export function SourceBadge({
  run,
}: {
  run: Pick<EventOf<"run-started">, "mode" | "options" | "model" | "proxy">;
}) {
  const selector = selectorOf(run);
  return run.mode === "mission" && !asksModel(selector) ? (
    <SelectorBadge selector={selector} />
  ) : (
    <>
      {run.proxy && <ProxyBadge proxy={run.proxy} />}
      <ModelBadge model={run.model} />
    </>
  );
}
