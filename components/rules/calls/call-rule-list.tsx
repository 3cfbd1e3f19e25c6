import clsx from "clsx";
import { Scale, Trash2, TriangleAlert } from "lucide-react";
import { memo, useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { formOf } from "@/lib/validator/rules/forms.ts";
import type { Rule } from "@/lib/validator/schema.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { ChipRow, ToolChip } from "../chips.tsx";
import { RuleName, UnsavedNotice, useFocusReturn } from "../list-parts.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { KINDS } from "./builder-fields.tsx";
import { CallRuleEditor } from "./call-rule-editor.tsx";
import { describeForm, type Kind } from "./editing/builder.ts";
import { removeCallRule } from "./editing/changes.ts";
import { type Scope, warningsAbout } from "./editing/problems.ts";
import { withFields } from "./editing/rule-form.ts";
import { ActionBadge } from "./outcomes.tsx";
import { openCallRule } from "./use-call-rule-draft.ts";
import type { ViewProps } from "./view-props.ts";

const PAGE = 100;
const GRID =
  "grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 @2xl:grid-cols-[minmax(0,4fr)_minmax(0,5fr)_12rem]";

export function CallRuleList(props: ViewProps) {
  const { draft, scope, apply } = props;
  const {
    workspace: { rules },
    name,
    isOpen,
    current,
  } = draft;
  const [most, setMost] = useState(PAGE);
  const list = useFocusReturn(isOpen ? [name, draft.rule.name] : undefined);
  const editor = isOpen && <CallRuleEditor key={name} {...props} />;

  function begin(kind: Kind): void {
    draft.change(withFields(draft.form, { kind }));
    openCallRule();
  }

  return (
    <div className="@container mx-auto flex w-full max-w-6xl flex-1 flex-col gap-3 p-4 pb-16">
      {!isOpen && name !== "" && (
        <Notice
          tone="warn"
          action={
            <Button small onClick={draft.cancel}>
              Dismiss
            </Button>
          }
        >
          There is no call rule named '{name}'. It may have been renamed or deleted.
        </Notice>
      )}
      {draft.closedDrafts.map((other) => (
        <UnsavedNotice key={other} name={other} onContinue={() => openCallRule(other)} />
      ))}
      <div className="divide-y overflow-clip rounded-lg border bg-surface">
        {rules.length === 0 && !isOpen && (
          <NoCallRules onBegin={name === "" ? begin : () => openCallRule()} />
        )}
        {rules.length > 0 && (
          <div aria-hidden className={clsx(GRID, "py-2 text-xs font-medium text-muted @max-2xl:hidden")}>
            <span>Rule and tools</span>
            <span>When</span>
            <span>Then</span>
          </div>
        )}
        <ol ref={list} aria-label="Call rules" className="divide-y empty:hidden">
          {rules.map(
            (rule, index) =>
              // The last rule always shows, since that is where a new one lands.
              (index < most || rule === current || index === rules.length - 1) && (
                <li key={rule.name} aria-label={rule.name}>
                  {rule === current ? editor : <Row rule={rule} scope={scope} apply={apply} />}
                </li>
              ),
          )}
        </ol>
        {!current && editor}
      </div>
      {rules.length > most + 1 && (
        <Button small onClick={() => setMost(most + PAGE)}>
          Show more of the {formatCount(rules.length)} rules
        </Button>
      )}
      {rules.length > 1 && (
        <p className="px-4 text-xs text-muted">
          When several rules match a call, the strictest wins: abort, then send back, then ask.
        </p>
      )}
    </div>
  );
}

const Row = memo(function Row({ rule, scope, apply }: { rule: Rule; scope: Scope; apply: Apply }) {
  const { name, when, message } = rule;
  const form = formOf(when);
  const sentence = form && describeForm(form);
  const Icon = KINDS[form?.kind ?? "custom"].icon;
  return (
    <div className={clsx(GRID, "items-start gap-y-1.5 py-2.5 hover:bg-canvas")}>
      <div className="flex min-w-0 flex-col items-start gap-0.5">
        <RuleName name={name} onOpen={() => openCallRule(name)} />
        <ChipRow
          items={rule.tools}
          most={6}
          empty="No tools"
          chip={(entry) => <ToolChip entry={entry} names={scope.names} />}
        />
      </div>
      <div className="flex min-w-0 gap-2 @max-2xl:order-1 @max-2xl:col-span-full @2xl:py-1">
        <Icon aria-hidden className="mt-[3px] text-muted" />
        <div className="min-w-0 wrap-anywhere">
          {sentence ?? <code className="line-clamp-4 text-xs leading-5 whitespace-pre-wrap">{when}</code>}
          {message && message !== `${sentence}.` && (
            <p className="mt-0.5 line-clamp-2 text-xs text-muted">“{message}”</p>
          )}
        </div>
      </div>
      <div className="flex items-center justify-between gap-1">
        <ActionBadge action={rule.action} />
        <IconButton
          icon={Trash2}
          label={`Delete ${name}`}
          onClick={() => apply(removeCallRule(name), `Deleted the rule '${name}'.`)}
        />
      </div>
      {warningsAbout(rule, scope).map((warning) => (
        <p key={warning} className="order-2 col-span-full flex gap-1.5 text-xs wrap-anywhere text-warn">
          <TriangleAlert aria-hidden className="mt-0.5 size-3" />
          {warning}
        </p>
      ))}
    </div>
  );
});

const STARTERS: [kind: Kind, example: string][] = [
  ["limit", "A refund over 500 needs approval"],
  ["folder", "Write files only under docs/"],
  ["values", "Never push to main"],
  ["never-after", "Send no mail after reading a secret"],
  ["at-most", "One refund in a conversation"],
  ["no-repeat", "Do not try a failed call again as it was"],
];

function NoCallRules({ onBegin }: { onBegin(kind: Kind): void }) {
  return (
    <div>
      <EmptyState icon={Scale} title="No call rules yet">
        A schema says what a call may look like. A call rule says what you will not let happen: it reads the
        arguments and the calls before, then asks a person, sends the call back or aborts.
      </EmptyState>
      <div className="mx-auto grid max-w-3xl gap-2 px-4 pb-8 @md:grid-cols-2 @3xl:grid-cols-3">
        {STARTERS.map(([kind, example]) => {
          const { label, icon: Icon } = KINDS[kind];
          return (
            <button
              key={kind}
              type="button"
              onClick={() => onBegin(kind)}
              className="flex gap-2.5 rounded-lg border p-3 text-left hover:border-accent hover:bg-canvas"
            >
              <Icon aria-hidden className="mt-[3px] text-accent" />
              <span>
                <span className="block font-medium">{label}</span>
                <span className="block text-xs text-muted">{example}</span>
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}
