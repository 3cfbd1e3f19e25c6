import { Asterisk, Check, Search, Wrench } from "lucide-react";
import { useMemo, useState } from "react";
import { isGlob, matchesGlob } from "@/lib/base/glob.ts";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { ButtonLink } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { SearchInput } from "../../ui/search-input.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { allowTools, forbidTools, globsFor } from "./editing/allowed-tools.ts";
import { updateRule } from "./editing/changes.ts";
import { MatrixGrid } from "./matrix-grid.tsx";
import { NoRules } from "./rule-list.tsx";
import { listed } from "./shadow-text.ts";
import type { Analysis } from "./use-analysis.ts";

type Props = { workspace: StoredWorkspace; analysis: Analysis; apply: Apply };

export function Matrix({ workspace, analysis: { names, warnings }, apply }: Props) {
  const [query, setQuery] = useState(useUrlState("q") ?? "");
  const only = useUrlState("only") === "unreachable" ? "unreachable" : "all";
  const unreachable = useMemo(
    () => new Set(warnings.flatMap((warning) => (warning.kind === "unreachable-tools" ? warning.tools : []))),
    [warnings],
  );
  // A tool stays in the filtered list once it is ticked, so that rows do not slide under the pointer.
  const [wasUnreachable, setWasUnreachable] = useState(unreachable);

  const tools = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    const fits = (text = "") =>
      isGlob(wanted) ? matchesGlob(wanted, text.toLowerCase()) : text.toLowerCase().includes(wanted);
    return workspace.tools
      .filter(
        ({ name, group }) => (only === "all" || wasUnreachable.has(name)) && (fits(name) || fits(group)),
      )
      .map(({ name }) => name);
  }, [workspace.tools, query, only, wasUnreachable]);

  function setAllowed(rule: IntentRule, chosen: readonly string[], isAllowed: boolean): void {
    const change = updateRule(rule.name, (latest) =>
      (isAllowed ? allowTools : forbidTools)(latest, chosen, names),
    );
    const globs = isAllowed ? [] : globsFor(rule, chosen, names);
    const what = chosen.length === 1 ? `'${chosen[0]}'` : plural(chosen.length, "tool");
    const notice = `'${rule.name}' ${isAllowed ? "now allows" : "no longer allows"} ${what}.`;
    const spelledOut = `A glob has no exceptions, so ${listed(globs)} gave way to the names of the tools that remain. Tools that you add later will not be matched.`;
    apply(change, globs.length > 0 ? `${notice} ${spelledOut}` : chosen.length > 1 ? notice : undefined);
  }

  if (workspace.intents.length === 0) return <NoRules />;
  if (names.size === 0) {
    const action = <ButtonLink href={hrefIn(workspace.id, "/catalog")}>Open the Catalog</ButtonLink>;
    return (
      <EmptyState icon={Wrench} title="No tools yet" action={action}>
        Add or import tools, then tick here which intents allow them.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2.5">
        <SearchInput
          mono
          aria-label="Filter tools"
          placeholder="Name, group or glob"
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setUrlState({ q: event.target.value });
          }}
          className="max-w-72 flex-1 basis-40 text-xs"
        />
        <Segmented
          hideLabel
          label="Tools to show"
          options={{ all: "All", unreachable: "In no rule" }}
          value={only}
          onChange={(next) => {
            setWasUnreachable(unreachable);
            setUrlState({ only: next === "all" ? null : next });
          }}
        />
        <p className="ml-auto flex items-center gap-1 text-xs text-muted max-sm:hidden">
          <Check aria-hidden className="text-accent" /> by name
          <Asterisk aria-hidden className="ml-2 text-accent" /> by a glob
        </p>
      </div>
      {tools.length > 0 ? (
        <MatrixGrid
          rules={workspace.intents}
          tools={tools}
          names={names}
          unreachable={unreachable}
          onSet={setAllowed}
        />
      ) : (
        <EmptyState icon={Search} title="No tool to show">
          {query.trim()
            ? "No tool fits the filter. Try fewer letters, or a glob such as git_*."
            : "Every tool is allowed by some rule."}
        </EmptyState>
      )}
    </>
  );
}
