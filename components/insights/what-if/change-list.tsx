import { Pencil, Undo2 } from "lucide-react";
import { clip } from "@/lib/base/text.ts";
import { openCallRule } from "../../rules/calls/use-call-rule-draft.ts";
import { Badge } from "../../ui/badge.tsx";
import { IconButton } from "../../ui/button.tsx";
import type { Change } from "./draft-edits.ts";
import { openTool } from "./tool-dialog.tsx";
import type { WhatIf } from "./use-what-if.ts";

const MOST_DETAILS = 12;
const EDITORS = { tool: openTool, rule: openCallRule };

export function ChangeList({ whatIf }: { whatIf: WhatIf }) {
  return (
    <ul aria-label="Changes" className="divide-y border-t">
      {whatIf.changes.map((change) => (
        <ChangeItem
          key={`${change.kind} ${change.name}`}
          change={change}
          onUndo={() => whatIf.setDrafted(change.without())}
        />
      ))}
    </ul>
  );
}

function ChangeItem({ change: { kind, name, state, details }, onUndo }: { change: Change; onUndo(): void }) {
  const subject = name || "the policy";
  return (
    <li className="flex items-start gap-1 py-2.5 last:pb-0">
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
        <p className="flex min-h-7 flex-wrap items-center gap-x-2">
          <Badge tone="accent">
            {state} {kind}
          </Badge>
          <code className="font-semibold">{name}</code>
        </p>
        <div className="font-mono text-xs leading-5 text-muted">
          {details.slice(0, MOST_DETAILS).map((detail, index) => (
            <p key={index}>{clip(detail, 600)}</p>
          ))}
          {details.length > MOST_DETAILS && <p>and {details.length - MOST_DETAILS} more</p>}
        </div>
      </div>
      {kind !== "policy" && state !== "Removed" && (
        <IconButton icon={Pencil} label={`Edit ${subject}`} onClick={() => EDITORS[kind](name)} />
      )}
      <IconButton icon={Undo2} label={`Take back the change to ${subject}`} onClick={onUndo} />
    </li>
  );
}
