import { CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { isGlob } from "@/lib/base/glob.ts";
import { plural } from "@/lib/base/text.ts";
import { nearest } from "@/lib/validator/arguments/nearest.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Loading } from "../../ui/spinner.tsx";
import { ChipRow } from "../chips.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { moveRule, updateRule } from "./editing/changes.ts";
import type { Warning } from "./editing/warnings.ts";
import { explainShadow, SHADOW_LABELS } from "./shadow-text.ts";
import type { Analysis } from "./use-analysis.ts";
import { openRule } from "./use-rule-drafts.ts";

const PAGE = 30;

type Context = { rules: readonly IntentRule[]; names: ReadonlySet<string>; apply: Apply };
type PropsOf<Kind> = Context & Extract<Warning, { kind: Kind }>;

export function WarningList({
  analysis: { warnings, names, exampleLint },
  ...rest
}: Omit<Context, "names"> & { analysis: Analysis }) {
  const [most, setMost] = useState(PAGE);
  const context = { names, ...rest };
  if (warnings.length === 0 && exampleLint.isPending) return <Loading label="Comparing the examples" />;
  if (warnings.length === 0 && !exampleLint.error) {
    return (
      <EmptyState icon={CircleCheck} title="No warnings">
        Unknown tools, tools that no rule allows, rules that never win and examples that overlap would be
        listed here.
      </EmptyState>
    );
  }
  return (
    <div className="mx-auto flex w-full max-w-6xl flex-col gap-3 p-4 pb-16">
      <ErrorNotice error={exampleLint.error} />
      <ul aria-label="Warnings" className="divide-y rounded-lg border bg-surface empty:hidden">
        {warnings.slice(0, most).map((warning) => {
          if (warning.kind === "unreachable-tools")
            return <Unreachable key={warning.kind} {...warning} {...context} />;
          if (warning.kind === "shadowed")
            return <Shadowed key={`shadowed:${warning.rule}`} {...warning} {...context} />;
          if (warning.kind === "examples")
            return <Examples key={JSON.stringify(warning)} {...warning} {...context} />;
          return <UnknownTool key={JSON.stringify(warning)} {...warning} {...context} />;
        })}
      </ul>
      {warnings.length > most && (
        <Button className="self-center" onClick={() => setMost(most + PAGE)}>
          Show more warnings
        </Button>
      )}
    </div>
  );
}

type ItemProps = { title: string; rule?: string; actions: ReactNode; children: ReactNode };

function Item({ title, rule, actions, children }: ItemProps) {
  return (
    <li className="flex flex-wrap items-start gap-x-2.5 gap-y-2 px-3 py-3">
      <TriangleAlert aria-hidden className="mt-[3px] text-warn" />
      <div className="flex min-w-0 flex-1 basis-64 flex-col gap-1 wrap-anywhere">
        <p className="font-medium">
          {rule && <code className="mr-2 font-semibold">{rule}</code>}
          {title}
        </p>
        <div className="flex flex-col gap-1.5 text-muted">{children}</div>
      </div>
      <div className="ml-6 flex min-w-0 flex-wrap gap-1.5 *:max-w-full">{actions}</div>
    </li>
  );
}

function Unreachable({ tools, isCertain }: PropsOf<"unreachable-tools">) {
  const show = (
    <Button small onClick={() => setUrlState({ tab: "matrix", only: "unreachable", q: null }, "push")}>
      Show in the matrix
    </Button>
  );
  return (
    <Item
      title={`${plural(tools.length, "tool is", "tools are")} ${isCertain ? "unreachable" : "in no rule"}`}
      actions={show}
    >
      {isCertain
        ? "No message can lead to these tools: no rule that can win allows them."
        : "No rule that can win allows these tools, so only a message with no intent can use them."}
      <ChipRow items={tools} most={12} />
    </Item>
  );
}

function Shadowed({ rule, shadow, rules, apply }: PropsOf<"shadowed">) {
  // Order counts only among keywords and patterns.
  const hasPatterns = rules.some(({ name, patterns }) => name === rule && patterns?.length);
  const first = hasPatterns ? rules.find(({ name }) => shadow.by.includes(name))?.name : undefined;
  const actions = (
    <>
      {first !== undefined && (
        <Button small onClick={() => apply(moveRule(rule, first), `Moved '${rule}' above '${first}'.`)}>
          <span className="truncate">Move above {first}</span>
        </Button>
      )}
      <Button small onClick={() => openRule(rule)}>
        Edit
      </Button>
    </>
  );
  return (
    <Item rule={rule} title={SHADOW_LABELS[shadow.on].toLowerCase()} actions={actions}>
      {explainShadow(shadow)}
    </Item>
  );
}

function Examples({ finding: { check, rule, other, message } }: PropsOf<"examples">) {
  const actions = [rule, other].map((name) => (
    <Button key={name} small onClick={() => openRule(name)}>
      <span className="truncate">Edit {name}</span>
    </Button>
  ));
  const title = check === "overlap" ? `overlaps with ${other}` : "loses an example to a pattern";
  return (
    <Item rule={rule} title={title} actions={actions}>
      {message}
    </Item>
  );
}

function UnknownTool({ rule, entry, names, apply }: PropsOf<"unknown-tool">) {
  const meant = useMemo(() => (isGlob(entry) ? undefined : nearest(entry, [...names])), [entry, names]);
  const replaceWith = (...tools: string[]) =>
    updateRule(rule, (latest) => ({
      ...latest,
      allowedTools: [...new Set(latest.allowedTools.flatMap((other) => (other === entry ? tools : other)))],
    }));
  const actions = (
    <>
      {meant && (
        <Button small onClick={() => apply(replaceWith(meant), `'${rule}' now allows '${meant}'.`)}>
          <span className="truncate">Use {meant}</span>
        </Button>
      )}
      <Button small onClick={() => apply(replaceWith(), `Removed '${entry}' from '${rule}'.`)}>
        Remove
      </Button>
    </>
  );
  return (
    <Item
      rule={rule}
      title={isGlob(entry) ? "has a glob that matches nothing" : "allows an unknown tool"}
      actions={actions}
    >
      No tool in the catalog {isGlob(entry) ? "matches" : "is named"} '{entry}'.
    </Item>
  );
}
