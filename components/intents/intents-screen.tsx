"use client";

import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { moveRule, removeRule } from "@/lib/tuning/intents/changes.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { ChangeNotice } from "./change-notice.tsx";
import { ChipRow } from "./chips.tsx";
import { RuleEditor } from "./rule-editor.tsx";
import { useRuleChanges } from "./use-rule-changes.ts";
import { openRule, useRuleDrafts } from "./use-rule-drafts.ts";

export function IntentsScreen() {
  return <WithWorkspace screen={Intents} />;
}

function Intents({ workspace }: { workspace: StoredWorkspace }) {
  const changes = useRuleChanges(workspace);
  const drafts = useRuleDrafts(workspace);
  const names = useMemo(() => new Set(workspace.tools.map(({ name }) => name)), [workspace.tools]);
  const move = (name: string, to: number) =>
    changes.apply(moveRule(name, workspace.intents[to]?.name ?? name));

  return (
    <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-4">
      <div className="flex items-center justify-between">
        <h1 className="text-xl font-semibold tracking-tight">Intents</h1>
        <Button variant="primary" icon={Plus} onClick={() => openRule()}>
          Add rule
        </Button>
      </div>
      <ol aria-label="Rules">
        {workspace.intents.map(({ name, allowedTools }, index) => (
          <li key={name} aria-label={name} className="flex items-center gap-2 border-b py-2">
            <Button variant="ghost" onClick={() => openRule(name)}>
              {name}
            </Button>
            <ChipRow items={allowedTools} most={6} />
            <IconButton
              icon={ArrowUp}
              label={`Move ${name} up`}
              onClick={() => move(name, index - 1)}
              className="ml-auto"
            />
            <IconButton icon={ArrowDown} label={`Move ${name} down`} onClick={() => move(name, index + 1)} />
            <IconButton
              icon={Trash2}
              label={`Delete ${name}`}
              onClick={() => changes.apply(removeRule(name), `Deleted ${name}.`)}
            />
          </li>
        ))}
      </ol>
      {drafts.open && <RuleEditor workspace={workspace} names={names} draft={drafts.open} drafts={drafts} />}
      <ChangeNotice changes={changes} />
    </div>
  );
}
