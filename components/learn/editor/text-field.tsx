import { LESSON_LIMITS } from "@/lib/lessons/vocabulary.ts";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import type { FormProps } from "./draft.ts";

const FIELDS = {
  title: { label: "Title", Control: Input },
  summary: { label: "Summary (optional)", Control: Input },
  situation: { label: "Situation (optional)", Control: Textarea },
  question: { label: "Question", Control: Input },
  task: { label: "Task (optional)", Control: Input },
  hint: { label: "Hint (optional)", Control: Input },
  takeaway: { label: "Takeaway (optional)", Control: Textarea },
};

export function TextField({
  name,
  hint,
  draft,
  change,
}: FormProps & { name: keyof typeof FIELDS; hint?: string }) {
  const { label, Control } = FIELDS[name];
  return (
    <Field label={label} hint={hint}>
      {(props) => (
        <Control
          {...props}
          maxLength={LESSON_LIMITS[name === "title" ? name : "text"]}
          value={draft[name]}
          onChange={({ target }: { target: { value: string } }) => change({ [name]: target.value })}
        />
      )}
    </Field>
  );
}
