import { Plus, X } from "lucide-react";
import { stringifyExact } from "@/lib/base/json/exact.ts";
import { LIMITS } from "@/lib/base/limits.ts";
import type { TestCall } from "@/lib/workspace/schema.ts";
import { starterFor } from "@/lib/workspace/starter-arguments.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Field, Input, Select, Textarea } from "../../ui/field.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import type { Scope } from "./editing/problems.ts";
import { ToolSelect } from "./tool-select.tsx";

/** A call to a tool, with a stand-in for each required argument. */
export function starterCall(name: string, { tools }: Scope): TestCall {
  const parameters = tools.find((tool) => tool.name === name)?.parameters;
  return { name, arguments: stringifyExact(starterFor(parameters ?? {}) ?? {}, 1).replace(/\n */g, " ") };
}

type Props = { call: TestCall; scope: Scope; onChange(call: TestCall): void };

/** All that a condition can read: the call, its intent and the calls before it. */
export function CallFields({ call, scope, onChange }: Props) {
  const { intent, earlier = [] } = call;
  const intents = [...new Set([...scope.intents, ...(intent === undefined ? [] : [intent])])];
  const setEarlier = (next: typeof earlier) =>
    onChange({ ...call, earlier: next.length > 0 ? next : undefined });

  return (
    <>
      {earlier.map((each, index) => {
        const patch = (changes: Partial<typeof each>) =>
          setEarlier(earlier.with(index, { ...each, ...changes }));
        const title = `Earlier call ${index + 1}`;
        return (
          <fieldset
            key={title}
            aria-label={title}
            className="flex min-w-0 flex-col gap-1.5 rounded-lg border bg-canvas p-2"
          >
            <div className="flex items-end gap-1">
              <ToolSelect
                label={title}
                names={scope.names}
                value={each.name}
                onChange={(name) => patch(starterCall(name, scope))}
                className="flex-1"
              />
              <IconButton
                icon={X}
                label={`Remove earlier call ${index + 1}`}
                onClick={() => setEarlier(earlier.toSpliced(index, 1))}
                className="mb-0.5"
              />
            </div>
            <Input
              mono
              aria-label="Its arguments"
              value={each.arguments}
              onChange={({ target }) => patch({ arguments: target.value })}
              className="text-xs"
            />
            <Segmented
              hideLabel
              label="What came of it"
              options={{ succeeded: "Succeeded", failed: "Failed", pending: "No result yet" }}
              value={each.status}
              onChange={(status) => patch({ status })}
            />
            {each.status !== "pending" && (
              <Input
                mono
                aria-label="Its result"
                placeholder="Its result, as JSON or text"
                value={each.result ?? ""}
                onChange={({ target }) => patch({ result: target.value || undefined })}
                className="text-xs"
              />
            )}
          </fieldset>
        );
      })}
      <div className="flex gap-2">
        <ToolSelect
          label="Tool"
          names={scope.names}
          value={call.name}
          onChange={(name) => onChange({ ...call, ...starterCall(name, scope) })}
          className="flex-3"
        />
        {intents.length > 0 && (
          <Field label="Intent" className="flex-2">
            {(control) => (
              <Select
                {...control}
                value={intent ?? ""}
                onChange={({ target }) => onChange({ ...call, intent: target.value || undefined })}
              >
                <option value="">None</option>
                {intents.map((name) => (
                  <option key={name} value={name}>
                    {scope.intents.includes(name) ? name : `${name} (no such intent)`}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        )}
      </div>
      <Field label="Arguments">
        {(control) => (
          <Textarea
            {...control}
            mono
            value={call.arguments}
            onChange={({ target }) => onChange({ ...call, arguments: target.value })}
            className="min-h-12!"
          />
        )}
      </Field>
      <Button
        small
        variant="ghost"
        icon={Plus}
        disabled={earlier.length >= LIMITS.ruleTestHistory}
        onClick={() =>
          setEarlier([...earlier, { name: call.name, arguments: call.arguments, status: "succeeded" }])
        }
        className="-mt-1 -ml-2 self-start"
      >
        Add an earlier call
      </Button>
    </>
  );
}
