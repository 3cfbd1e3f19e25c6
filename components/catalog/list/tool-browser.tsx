import { SearchX } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { LintReport } from "@/lib/lint/lint.ts";
import { useDrafts } from "../../data/use-draft.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Select } from "../../ui/field.tsx";
import { SearchInput } from "../../ui/search-input.tsx";
import { UnlistedDrafts } from "../drafts/unlisted-drafts.tsx";
import { BulkActions } from "./bulk-actions.tsx";
import { groupsOf, rowsOf, search } from "./rows.ts";
import { SelectBox } from "./select-box.tsx";
import { ToolList } from "./tool-list.tsx";

type ToolBrowserProps = {
  workspace: StoredWorkspace;
  names: ReadonlySet<string>;
  open: string | undefined;
  report: LintReport | undefined;
  onDelete(names: string[]): void;
};

/** The list of tools, with its search, its filter and what can be done to a selection. */
export function ToolBrowser({ workspace, names, open, report, onDelete }: ToolBrowserProps) {
  const { tools } = workspace;
  // The URL updates a moment after each keystroke, so the field keeps its own value.
  const [typed, setTyped] = useState(useUrlState("q") ?? "");
  const query = useDeferredValue(typed).trim();
  const groups = useMemo(() => groupsOf(tools), [tools]);
  const namedGroup = useUrlState("group");
  const group = namedGroup && groups.has(namedGroup) ? namedGroup : "";
  const found = useMemo(
    () => search((group && groups.get(group)) || tools, query),
    [tools, groups, group, query],
  );
  const foundNames = useMemo(() => found.map(({ name }) => name), [found]);
  const rows = useMemo(() => rowsOf(found, query === "" && group === ""), [found, query, group]);
  const flagged = useMemo(() => new Set(report?.findings.map(({ tool }) => tool)), [report]);
  const drafts = useDrafts(`tool-drafts:${workspace.id}`);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const selection = useMemo(() => [...ticked].filter((name) => names.has(name)), [ticked, names]);
  const groupOptions = useMemo(
    () =>
      [...groups.keys()].filter(Boolean).map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      )),
    [groups],
  );

  function type(text: string): void {
    setTyped(text);
    setUrlState({ q: text });
  }

  function select(some: readonly string[], isSelected: boolean): void {
    const next = new Set(selection);
    for (const name of some) next[isSelected ? "add" : "delete"](name);
    setTicked(next);
  }

  function showAll(): void {
    type("");
    setUrlState({ group: null });
  }

  return (
    <>
      <search className="flex h-11 shrink-0 items-center gap-1.5 border-b px-2">
        <SearchInput
          aria-label="Search the tools"
          placeholder="Search tools"
          className="flex-1"
          value={typed}
          onChange={(event) => type(event.target.value)}
        />
        {groupOptions.length > 0 && (
          <Select
            aria-label="Filter by group"
            className="w-30"
            value={group}
            onChange={(event) => setUrlState({ group: event.target.value })}
          >
            <option value="">All groups</option>
            {groupOptions}
          </Select>
        )}
      </search>
      <UnlistedDrafts kind="tool" names={[...drafts.keys()].filter((name) => !names.has(name))} open={open} />
      <div className="flex h-8 shrink-0 items-center border-b text-xs text-muted">
        <SelectBox
          label="Select all listed tools"
          names={foundNames}
          selected={ticked}
          onChange={(isSelected) => select(foundNames, isSelected)}
        />
        <span role="status">
          {found.length < tools.length && `${formatCount(found.length)} of `}
          {plural(tools.length, "tool")}
        </span>
      </div>
      {found.length === 0 && tools.length > 0 ? (
        <EmptyState
          icon={SearchX}
          title="No tool matches"
          action={<Button onClick={showAll}>Show all tools</Button>}
        >
          The search covers names, descriptions, groups and aliases.
        </EmptyState>
      ) : (
        <ToolList
          key={`${group}:${query}`}
          rows={rows}
          open={open}
          unsaved={drafts}
          flagged={flagged}
          selected={ticked}
          onSelect={select}
        />
      )}
      {selection.length > 0 && (
        <BulkActions
          workspace={workspace}
          names={selection}
          onDelete={() => onDelete(selection)}
          onClear={() => setTicked(new Set())}
        />
      )}
    </>
  );
}
