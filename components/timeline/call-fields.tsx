import { useId } from "react";
import { Field, Input, Textarea } from "../ui/field.tsx";

export type CallDraft = { name: string; arguments: string };

const MOST_OFFERED = 50;

type CallFieldsProps = { call: CallDraft; toolNames?: readonly string[]; onChange(call: CallDraft): void };

/** A call as free text: any name and any arguments may be typed, since wrong ones are the point. */
export function CallFields({ call, toolNames = [], onChange }: CallFieldsProps) {
  const listId = useId();
  const offered = toolNames
    .filter((name) => name.toLowerCase().includes(call.name.toLowerCase()))
    .slice(0, MOST_OFFERED);
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-2">
      <Field label="Tool name">
        {(control) => (
          <Input
            {...control}
            mono
            list={listId}
            value={call.name}
            onChange={(event) => onChange({ ...call, name: event.target.value })}
          />
        )}
      </Field>
      <datalist id={listId}>
        {offered.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field label="Arguments">
        {(control) => (
          <Textarea
            {...control}
            mono
            placeholder="{}"
            value={call.arguments}
            onChange={(event) => onChange({ ...call, arguments: event.target.value })}
          />
        )}
      </Field>
    </div>
  );
}
