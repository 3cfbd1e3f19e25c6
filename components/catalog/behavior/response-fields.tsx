import { ArrowDown, ArrowUp, X } from "lucide-react";
import { Badge } from "../../ui/badge.tsx";
import { IconButton } from "../../ui/button.tsx";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { type ResponseForm, readResponse } from "./behavior-form.ts";

type ResponseFieldsProps = {
  responses: ResponseForm[];
  index: number;
  onChange(responses: ResponseForm[]): void;
};

const matchesAll = ({ when }: ResponseForm): boolean => /^\s*(?:\{\s*\})?\s*$/.test(when);

/** One of a mock's responses. */
export function ResponseFields({ responses, index, onChange }: ResponseFieldsProps) {
  const form = responses[index] as ResponseForm;
  const { errors } = readResponse(form);
  const title = `Response ${index + 1}`;
  const others = responses.toSpliced(index, 1);
  const set = (changes: Partial<ResponseForm>): void =>
    onChange(responses.with(index, { ...form, ...changes }));
  const bind = (field: Exclude<keyof ResponseForm, "fails">) => ({
    mono: true,
    value: form[field],
    onChange: (event: { target: { value: string } }) => set({ [field]: event.target.value }),
  });

  return (
    <li aria-label={title} className="flex flex-col gap-2.5 rounded-lg border bg-surface p-3 pt-2">
      <div className="flex flex-wrap items-center gap-x-1 gap-y-1.5">
        <span className="mr-2 text-xs font-semibold">{title}</span>
        <Segmented
          hideLabel
          label="Outcome"
          options={{ succeeds: "Succeeds", fails: "Fails" }}
          value={form.fails ? "fails" : "succeeds"}
          onChange={(outcome) => set({ fails: outcome === "fails" })}
        />
        <span className="-mr-1.5 ml-auto flex">
          <IconButton
            icon={ArrowUp}
            label="Move up"
            disabled={index === 0}
            onClick={() => onChange(others.toSpliced(index - 1, 0, form))}
          />
          <IconButton
            icon={ArrowDown}
            label="Move down"
            disabled={index === others.length}
            onClick={() => onChange(others.toSpliced(index + 1, 0, form))}
          />
          <IconButton icon={X} label="Remove response" onClick={() => onChange(others)} />
        </span>
      </div>
      {responses.slice(0, index).some(matchesAll) && (
        <Badge tone="warn" className="self-start">
          Never used: an earlier response matches every call
        </Badge>
      )}
      <div className="grid grid-cols-[1fr_5.5rem] gap-2.5">
        <Field label="When the arguments match" error={errors.when}>
          {(control) => <Input {...control} {...bind("when")} placeholder='Any call, or {"city": "San *"}' />}
        </Field>
        <Field label="Delay (ms)" error={errors.delay}>
          {(control) => <Input {...control} {...bind("delay")} inputMode="numeric" placeholder="0" />}
        </Field>
      </div>
      {form.fails ? (
        <Field label="Error message">
          {(control) => <Input {...control} {...bind("error")} placeholder="no station in {city}" />}
        </Field>
      ) : (
        <Field label="Result" error={errors.result}>
          {(control) => (
            <Textarea {...control} {...bind("result")} placeholder='{"city": "{city}", "sky": "fog"}' />
          )}
        </Field>
      )}
    </li>
  );
}
