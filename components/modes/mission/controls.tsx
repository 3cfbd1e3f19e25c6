import { ScrollText } from "lucide-react";
import { useId } from "react";
import { callableTools } from "@/lib/validator/catalog.ts";
import type { ControlsProps } from "../../data/controls-props.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { ButtonLink } from "../../ui/button.tsx";
import { Input, Select } from "../../ui/field.tsx";
import { Segmented } from "../../ui/segmented.tsx";

const SELECTORS = { model: "Model", words: "Word matcher", forced: "Force a tool" };

/** With more tools than this, a name is typed instead of picked. */
const MOST_LISTED = 200;

export default function Controls({ workspace, options, onChange }: ControlsProps) {
  const names = callableTools(workspace.tools).map(({ name }) => name);
  const { selector = "model", forceTool } = options;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <span aria-hidden className="text-xs text-muted max-sm:hidden">
        Selector
      </span>
      <Segmented
        hideLabel
        label="Selector"
        options={SELECTORS}
        value={forceTool ? "forced" : selector}
        // `null`, so that "Run again" lifts the forced tool of the run that it repeats.
        onChange={(choice) =>
          onChange(
            choice === "forced" ? { selector, forceTool: names[0] } : { selector: choice, forceTool: null },
          )
        }
      />
      {forceTool && (
        <ToolChoice
          names={names}
          value={forceTool}
          onChange={(name) => onChange({ selector, forceTool: name })}
        />
      )}
      <ButtonLink
        small
        variant="ghost"
        icon={ScrollText}
        href={hrefIn(workspace.id, "/audit")}
        className="ml-auto"
      >
        Audit log
      </ButtonLink>
    </div>
  );
}

type ToolChoiceProps = { names: string[]; value: string; onChange(name: string): void };

function ToolChoice({ names, value, onChange }: ToolChoiceProps) {
  const listId = useId();
  const choices = (listed: string[]) => listed.map((name) => <option key={name}>{name}</option>);
  if (names.length <= MOST_LISTED) {
    return (
      <Select
        aria-label="Forced tool"
        className="max-w-56 font-mono"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        {choices(names.includes(value) ? names : [value, ...names])}
      </Select>
    );
  }
  return (
    <>
      <Input
        mono
        aria-label="Forced tool"
        list={listId}
        defaultValue={value}
        onChange={({ target }) => target.value && onChange(target.value)}
      />
      <datalist id={listId}>
        {choices(names.filter((name) => name.includes(value)).slice(0, MOST_LISTED))}
      </datalist>
    </>
  );
}
