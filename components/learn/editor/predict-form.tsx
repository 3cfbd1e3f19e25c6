import { Plus, X } from "lucide-react";
import { LESSON_LIMITS } from "@/lib/lessons/vocabulary.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Input } from "../../ui/field.tsx";
import type { FormProps } from "./draft.ts";
import { TextField } from "./text-field.tsx";

export function PredictForm(props: FormProps) {
  const {
    draft: { predictions, answer },
    change,
  } = props;
  const remove = (index: number) =>
    change({ predictions: predictions.toSpliced(index, 1), answer: answer > index ? answer - 1 : answer });

  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-2xl flex-col gap-4 px-4 py-6">
        <p className="text-base text-muted">
          Your team predicts what happens, watches the run with your notes, and then changes settings until
          your check passes. They will see the run and the conversation before it.
        </p>
        <TextField {...props} name="title" />
        <TextField {...props} name="summary" hint="One line for the list of lessons" />
        <TextField
          {...props}
          name="situation"
          hint="What a learner must know before the question. Backticks mark code"
        />
        <TextField {...props} name="question" />
        <fieldset className="flex min-w-0 flex-col gap-2">
          <legend className="mb-1 text-xs font-medium">Answers, with the right one marked</legend>
          {predictions.map((text, index) => (
            <div key={index} className="flex items-center gap-2">
              <input
                type="radio"
                name="answer"
                aria-label={`Answer ${index + 1} is right`}
                className="size-4 shrink-0"
                checked={index === answer}
                onChange={() => change({ answer: index })}
              />
              <Input
                aria-label={`Answer ${index + 1}`}
                className="flex-1"
                maxLength={LESSON_LIMITS.text}
                value={text}
                onChange={({ target }) => change({ predictions: predictions.with(index, target.value) })}
              />
              <IconButton
                icon={X}
                label={`Remove answer ${index + 1}`}
                disabled={predictions.length <= 2 || index === answer}
                onClick={() => remove(index)}
              />
            </div>
          ))}
          <Button
            small
            icon={Plus}
            className="self-start"
            disabled={predictions.length >= LESSON_LIMITS.predictions}
            onClick={() => change({ predictions: [...predictions, ""] })}
          >
            Add an answer
          </Button>
        </fieldset>
      </div>
    </div>
  );
}
