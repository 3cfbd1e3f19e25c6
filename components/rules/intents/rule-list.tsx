import clsx from "clsx";
import { Plus, Signpost } from "lucide-react";
import { useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { MatcherField } from "../../policy/matcher-field.tsx";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { UnsavedNotice, useFocusReturn } from "../list-parts.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { RuleEditor } from "./rule-editor.tsx";
import { ROW_GRID, RuleRow } from "./rule-row.tsx";
import { UnmatchedPolicy } from "./unmatched-policy.tsx";
import type { Analysis } from "./use-analysis.ts";
import { openRule, type RuleDrafts } from "./use-rule-drafts.ts";

const PAGE = 100;

type Props = { drafts: RuleDrafts; analysis: Analysis; apply: Apply };

export function RuleList({ drafts, analysis, apply }: Props) {
  const { workspace, open, current } = drafts;
  const { intents } = workspace;
  const [most, setMost] = useState(PAGE);
  const openIndex = current ? intents.indexOf(current) : -1;
  const list = useFocusReturn(open && [open.base?.name ?? "", open.name.trim()]);
  const editor = open && (
    <RuleEditor key={open.base?.name} draft={open} drafts={drafts} analysis={analysis} />
  );

  return (
    <div className="@container mx-auto flex w-full max-w-6xl flex-1 flex-col gap-3 p-4 pb-16">
      {drafts.closedDrafts.map(({ base }) => (
        <UnsavedNotice key={base?.name ?? ""} name={base?.name} onContinue={() => openRule(base?.name)} />
      ))}
      <div className="rounded-lg border bg-surface p-3 @2xl:pl-12">
        <MatcherField workspace={workspace} />
      </div>
      <div className="divide-y overflow-clip rounded-lg border bg-surface">
        {intents.length === 0 && !open && <NoRules />}
        {intents.length > 0 && (
          <div aria-hidden className={clsx(ROW_GRID, "py-2 text-xs font-medium text-muted @max-2xl:hidden")}>
            <span className="col-start-2">Intent</span>
            <span>Examples and keywords</span>
            <span>Allow</span>
            <span className="pl-1">Otherwise</span>
          </div>
        )}
        <ol ref={list} aria-label="Rules" className="divide-y empty:hidden">
          {intents.map(
            (rule, index) =>
              // The last rule always shows, since that is where a new one lands.
              (index < most || index === openIndex || index === intents.length - 1) && (
                <li key={rule.name} aria-label={rule.name}>
                  {index === openIndex ? (
                    editor
                  ) : (
                    <RuleRow
                      rule={rule}
                      index={index}
                      isLast={index === intents.length - 1}
                      names={analysis.names}
                      shadow={analysis.shadows.get(rule.name)}
                      apply={apply}
                    />
                  )}
                </li>
              ),
          )}
        </ol>
        {!current && editor}
        {intents.length > most + 1 && (
          <button
            type="button"
            onClick={() => setMost(most + PAGE)}
            className="w-full py-2 text-xs font-medium text-accent"
          >
            Show more of the {formatCount(intents.length)} rules
          </button>
        )}
        <UnmatchedPolicy workspaceId={workspace.id} value={analysis.policy.unmatchedIntent} />
      </div>
    </div>
  );
}

export function NoRules() {
  const action = (
    <Button variant="primary" icon={Plus} onClick={() => openRule()}>
      Add the first rule
    </Button>
  );
  return (
    <EmptyState icon={Signpost} title="No intent rules yet" action={action}>
      A rule recognises a kind of request by a few example messages, and allows only the tools that fit it.
      Write one, or paste a mapping of intents to tools.
    </EmptyState>
  );
}
