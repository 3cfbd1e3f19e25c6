import { useMemo, useState } from "react";
import { LESSON_LIMITS } from "@/lib/lessons/vocabulary.ts";
import type { Frame } from "@/lib/reports/frames.ts";
import { Replay } from "../../replay/replay.tsx";
import { Field, Textarea } from "../../ui/field.tsx";
import { eventsOf } from "../lessons.ts";
import type { FormProps } from "./draft.ts";

export function WatchForm({ draft: { notes }, material: { recording }, change }: FormProps) {
  const [position, setPosition] = useState(0);
  const events = useMemo(() => eventsOf(recording), [recording]);

  function noteFor({ event: { seq } }: Frame) {
    const { [seq]: note = "", ...others } = notes;
    return (
      <Field label="Your note on this step (optional)" className="shrink-0 border-t bg-accent-soft px-4 py-2">
        {(control) => (
          <Textarea
            {...control}
            maxLength={LESSON_LIMITS.text}
            placeholder="What should a learner notice here?"
            value={note}
            onChange={({ target: { value } }) =>
              change({ notes: value ? { ...others, [seq]: value } : others })
            }
          />
        )}
      </Field>
    );
  }
  return (
    <Replay events={events} position={position} onMove={setPosition} noteFor={noteFor} className="flex-1" />
  );
}
