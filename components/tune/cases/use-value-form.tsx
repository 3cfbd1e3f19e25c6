import { type ChangeEvent, useMemo, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { standsIn, statedReference } from "@/lib/workspace/value-cases.ts";
import { Field, Input, Textarea } from "../../ui/field.tsx";

const LONGEST_TEXT = 100_000;

/** The fields in which a value case is typed, and the case once they make one. */
export function useValueForm() {
  const [form, setForm] = useState({ value: "", tool: "", parameter: "", text: "" });
  const called = form.value.trim();
  const isKnown = standsIn(form.text, called);
  const item = useMemo(() => {
    const place = { tool: form.tool.trim(), parameter: form.parameter.trim() };
    if (!called || !place.parameter || isKnown) return undefined;
    return { called, reference: statedReference(called, place, form.text) };
  }, [form, called, isKnown]);

  const bound = (key: keyof typeof form) => ({
    mono: true,
    maxLength: key === "text" ? LONGEST_TEXT : LIMITS.toolNameLength,
    value: form[key],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setForm({ ...form, [key]: target.value }),
  });
  const fields = (
    <>
      <Field
        label="Invented value"
        error={isKnown ? "It stands in the conversation, so it is known." : undefined}
      >
        {(control) => (
          <Input {...control} {...bound("value")} required data-autofocus placeholder="nadia@example.com" />
        )}
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Parameter">
          {(control) => <Input {...control} {...bound("parameter")} required placeholder="to" />}
        </Field>
        <Field label="Tool">
          {(control) => <Input {...control} {...bound("tool")} placeholder="send_email" />}
        </Field>
      </div>
      <Field label="The conversation" hint="A message or a tool's result that holds the known values.">
        {(control) => (
          <Textarea
            {...control}
            {...bound("text")}
            className="max-h-40"
            placeholder='{"email": "nadia.moreau@atlas.com"}'
          />
        )}
      </Field>
    </>
  );
  return { fields, item };
}
