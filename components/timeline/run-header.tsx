import { RotateCcw, Signpost } from "lucide-react";
import type { EventOf } from "@/lib/events/schema.ts";
import { plural } from "@/lib/validator/text.ts";
import { type Run, useRun } from "../data/runs.ts";
import { Badge } from "../ui/badge.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { FaultBadge, ModelBadge } from "./labels.tsx";
import { policyChanges } from "./policy-changes.ts";

/** The user's message, and the conditions under which it ran. */
export function RunHeader({ run, start }: { run: Run; start: EventOf<"run-started"> }) {
  const original = useRun(run.rerunOf ?? undefined).data?.timeline.start;
  const changes = original ? policyChanges(original.policy, start.policy) : [];
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
      {original && (
        <p className="flex w-full flex-wrap items-center gap-1.5 text-xs text-muted">
          <RotateCcw aria-hidden />
          Run again from the same point, with {changes.length === 0 && "the same policy"}
          {changes.map((change) => (
            <Badge key={change} tone="accent" className="font-mono!">
              {change}
            </Badge>
          ))}
        </p>
      )}
      <h2 className="text-[1.0625rem] leading-6 font-semibold tracking-tight whitespace-pre-wrap wrap-anywhere">
        <InlineCode text={start.prompt} />
      </h2>
      <div className="flex max-w-full flex-wrap gap-1.5">
        <ModelBadge model={start.model} />
        {start.fault && <FaultBadge fault={start.fault} />}
        {run.timeline.intent && <IntentBadge intent={run.timeline.intent} />}
      </div>
    </header>
  );
}

function IntentBadge({
  intent: { intent, allowedTools, carried },
}: {
  intent: EventOf<"intent-classified">;
}) {
  const allowed = allowedTools ? `${plural(allowedTools.length, "tool")} allowed` : "any tool allowed";
  return (
    <Badge
      icon={Signpost}
      tone={intent ? "accent" : "neutral"}
      title={allowedTools?.slice(0, 100).join(", ")}
    >
      {intent ? `Intent: ${intent}` : "No intent"}
      {carried && " (kept from the previous message)"} · {allowed}
    </Badge>
  );
}
