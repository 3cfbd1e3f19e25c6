import { X } from "lucide-react";
import { useState } from "react";
import { MODES, RUN_STATUSES } from "@/lib/events/vocabulary.ts";
import { GATES } from "@/lib/validator/vocabulary.ts";
import { setUrlState } from "../data/use-url-state.ts";
import { MODE_LOOKS } from "../modes/modes.ts";
import { STATUS_LOOKS } from "../timeline/labels.tsx";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { SearchInput } from "../ui/search-input.tsx";
import { FILTER_KEYS, type RunListFilter, useModelsOfRuns } from "./use-runs.ts";

const MODEL_LABELS = new Map([
  ["simulated", "Simulated model"],
  ["manual", "Played by hand"],
  ["transcript", "Transcript of an agent"],
]);

export function clearFilters(): void {
  setUrlState(Object.fromEntries(FILTER_KEYS.map((key) => [key, null])), "push");
}

type Choice = {
  key: keyof RunListFilter;
  label: string;
  any: string;
  options: (readonly [value: string, label: string])[];
};

export function RunFilters({ filter }: { filter: RunListFilter }) {
  const { data: known = [] } = useModelsOfRuns();
  const models = [...new Set([...known, ...(filter.model ? [filter.model] : [])])];
  const choices: Choice[] = [
    {
      key: "status",
      label: "Status",
      any: "Any status",
      options: RUN_STATUSES.map((each) => [each, STATUS_LOOKS[each].label]),
    },
    {
      key: "mode",
      label: "Mode",
      any: "Any mode",
      options: [...MODES.map((each) => [each, MODE_LOOKS[each].label] as const), ["proxy", "Proxy"]],
    },
    {
      key: "model",
      label: "Model",
      any: "Any model",
      options: models.map((each) => [each, MODEL_LABELS.get(each) ?? each]),
    },
    {
      key: "gate",
      label: "Rejected at",
      any: "Any gate",
      options: [
        ...GATES.map((each) => [each, `Rejected: ${each}`] as const),
        ["reply", "Rejected: whole reply"],
      ],
    },
    {
      key: "rejections",
      label: "Rejections",
      any: "Rejected or not",
      options: [
        ["with", "With rejections"],
        ["without", "Without rejections"],
      ],
    },
    {
      key: "batches",
      label: "Batch runs",
      any: "Batch runs hidden",
      options: [["show", "Batch runs shown"]],
    },
  ];
  return (
    <search className="flex flex-wrap gap-2">
      <SearchBox value={filter.q ?? ""} />
      {choices.map(({ key, label, any, options }) => (
        <Select
          key={key}
          aria-label={label}
          value={filter[key] ?? ""}
          onChange={({ target }) =>
            setUrlState({ [key]: target.value, ...(key === "gate" && { name: null }) }, "push")
          }
          className="max-sm:flex-[1_1_40%] sm:max-w-40"
        >
          <option value="">{any}</option>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </Select>
      ))}
      {Object.keys(filter).length > 0 && (
        <Button variant="ghost" icon={X} onClick={clearFilters}>
          Clear
        </Button>
      )}
    </search>
  );
}

/** The URL follows a keystroke a moment later, so while the box has the focus it keeps its own text. */
function SearchBox({ value }: { value: string }) {
  const [typed, setTyped] = useState<string>();
  return (
    <SearchInput
      aria-label="Search runs"
      placeholder="Search prompts and called names"
      maxLength={500}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        setUrlState({ q: target.value });
      }}
      onBlur={() => setTyped(undefined)}
      className="flex-[1_1_14rem] max-sm:basis-full"
    />
  );
}
