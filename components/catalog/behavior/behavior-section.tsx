import { Plus } from "lucide-react";
import { BUILTIN_NAMES, BUILTINS, type BuiltinName } from "@/lib/workspace/builtins.ts";
import { Button } from "../../ui/button.tsx";
import { Field, Select } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import type { ToolFieldsProps } from "../editor/tool-form.ts";
import { jsonText, parseJsonObject } from "../json-text.ts";
import { propertiesOf, requiredOf } from "../parameters/schema-edits.ts";
import { type BehaviorForm, MOST_RESPONSES, responseFormOf } from "./behavior-form.ts";
import { ResponseFields } from "./response-fields.tsx";

const BLANK_RESPONSE = responseFormOf({});

/** What the tool does when a call gets through. */
export function BehaviorSection({ form, change }: ToolFieldsProps) {
  const { chosen, responses } = form.behavior;
  const set = (changes: Partial<BehaviorForm>): void =>
    change({ behavior: { ...form.behavior, ...changes } });

  if (chosen.type === "mcp") {
    return (
      <Section title="Behaviour">
        <Notice>
          Runs for real as <code>{chosen.tool}</code> on the MCP server <code>{chosen.server}</code>.
        </Notice>
      </Section>
    );
  }

  function choose(type: "none" | "mock" | "builtin"): void {
    if (type === "builtin")
      set({ chosen: { type, name: BUILTIN_NAMES.find((name) => name === form.name) ?? "calculate" } });
    else if (type === "mock")
      set({ chosen: { type }, responses: responses.length > 0 ? responses : [BLANK_RESPONSE] });
    else set({ chosen: { type } });
  }

  const choice = (
    <Segmented
      hideLabel
      label="Behaviour"
      options={{ none: "Echo", mock: "Mock", builtin: "Built-in" }}
      value={chosen.type}
      onChange={choose}
    />
  );
  return (
    <Section title="Behaviour" aside={choice}>
      {chosen.type === "none" && (
        <p className="text-xs text-muted">A call gets its own arguments back, labelled as a mock.</p>
      )}
      {chosen.type === "builtin" && (
        <Builtin
          form={form}
          change={change}
          name={chosen.name}
          onChoose={(name) => set({ chosen: { type: "builtin", name } })}
        />
      )}
      {chosen.type === "mock" && (
        <>
          <p className="text-xs text-muted">
            The first response that matches is used. In a result or an error, <code>{"{name}"}</code> stands
            for the argument of that name.
          </p>
          <ol className="flex flex-col gap-2 empty:hidden">
            {[...responses.keys()].map((index) => (
              <ResponseFields
                key={index}
                responses={responses}
                index={index}
                onChange={(next) => set({ responses: next })}
              />
            ))}
          </ol>
          <Button
            small
            icon={Plus}
            className="self-start"
            disabled={responses.length >= MOST_RESPONSES}
            onClick={() => set({ responses: [...responses, BLANK_RESPONSE] })}
          >
            Add response
          </Button>
        </>
      )}
    </Section>
  );
}

function Builtin({
  form,
  change,
  name,
  onChoose,
}: ToolFieldsProps & { name: BuiltinName; onChoose(name: BuiltinName): void }) {
  const { description, parameters: wanted } = BUILTINS[name];
  const parsed = parseJsonObject(form.parameters);
  const schema = parsed.ok ? parsed.value : undefined;
  const missing = Object.entries(propertiesOf(wanted)).filter(([key]) => !(key in propertiesOf(schema)));

  function addMissing(): void {
    const properties = { ...propertiesOf(schema), ...Object.fromEntries(missing) };
    const required = [...new Set([...requiredOf(schema), ...requiredOf(wanted)])];
    change({ parameters: jsonText({ type: "object", ...schema, properties, required }) });
  }

  return (
    <>
      <Field
        label="Built-in tool"
        hint={`${description}. No built-in touches the host's files, shell or network.`}
      >
        {(control) => (
          <Select
            {...control}
            className="font-mono"
            value={name}
            onChange={(event) => onChoose(event.target.value as BuiltinName)}
          >
            {BUILTIN_NAMES.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </Select>
        )}
      </Field>
      {parsed.ok && missing.length > 0 && (
        <Notice
          tone="warn"
          action={
            <Button small onClick={addMissing}>
              Add to the parameters
            </Button>
          }
        >
          It reads <code>{missing.map(([key]) => key).join(", ")}</code>, which this tool does not declare.
        </Notice>
      )}
    </>
  );
}
