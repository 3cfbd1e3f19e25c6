import { X } from "lucide-react";
import { useState } from "react";
import type { AuditSummary } from "@/lib/contract/mission.ts";
import { setUrlState } from "../../../data/use-url-state.ts";
import { SELECTOR_LOOKS } from "../../../timeline/selector-badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Select } from "../../../ui/field.tsx";
import { SearchInput } from "../../../ui/search-input.tsx";
import { OUTCOME_LOOKS } from "../labels.tsx";
import { FILTERS, type Filters } from "./use-audit.ts";

type Choice = [value: string, label: string];

const labelsOf = (looks: Record<string, { label: string }>): Choice[] =>
  Object.entries(looks).map(([value, { label }]) => [value, label]);
const named = (names: string[] = []): Choice[] => names.map((name) => [name, name]);

export function FilterBar({ filters, summary }: { filters: Filters; summary: AuditSummary | undefined }) {
  // The URL lags a keystroke behind, so the field keeps its own text until the filters are cleared.
  const [clearings, setClearings] = useState(0);
  const menus = {
    outcome: labelsOf(OUTCOME_LOOKS),
    intent: named(summary?.intents),
    tool: named(summary?.tools),
    selector: labelsOf(SELECTOR_LOOKS),
  };
  const others = FILTERS.filter((key) => key !== "q" && !(key in menus) && filters[key]);

  function clear(): void {
    setUrlState(Object.fromEntries(FILTERS.map((key) => [key, null])));
    setClearings(clearings + 1);
  }

  return (
    <search className="flex flex-wrap items-center gap-2">
      <SearchInput
        key={clearings}
        aria-label="Search the objectives"
        placeholder="Search the objectives"
        maxLength={1_000}
        defaultValue={new URLSearchParams(location.search).get("q") ?? ""}
        onChange={(event) => setUrlState({ q: event.target.value })}
        className="flex-1 basis-48 max-sm:basis-full"
      />
      {(Object.keys(menus) as (keyof typeof menus)[]).map((key) => {
        const value = filters[key] ?? "";
        const isKnown = !value || menus[key].some(([each]) => each === value);
        return (
          <Select
            key={key}
            aria-label={`Filter by ${key}`}
            value={value}
            onChange={(event) => setUrlState({ [key]: event.target.value })}
            className="max-sm:flex-1 max-sm:basis-36 sm:w-40"
          >
            <option value="">Any {key}</option>
            {[...menus[key], ...named(isKnown ? [] : [value])].map(([each, label]) => (
              <option key={each} value={each}>
                {label}
              </option>
            ))}
          </Select>
        );
      })}
      {others.map((key) => (
        <Button key={key} icon={X} title="Remove this filter" onClick={() => setUrlState({ [key]: null })}>
          {key}: {filters[key]}
        </Button>
      ))}
      {Object.keys(filters).length > 0 && (
        <Button variant="ghost" icon={X} onClick={clear}>
          Clear
        </Button>
      )}
    </search>
  );
}
