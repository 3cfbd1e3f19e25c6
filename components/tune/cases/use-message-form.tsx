import { useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { Field, Textarea } from "../../ui/field.tsx";

/** The field in which a message is typed, and the case once there is one. */
export function useMessageForm() {
  const [text, setText] = useState("");
  const fields = (
    <Field label="Message" hint="As a user would write it, at the start of a conversation.">
      {(control) => (
        <Textarea
          {...control}
          data-autofocus
          maxLength={LIMITS.savedMessageLength}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      )}
    </Field>
  );
  return { fields, item: text.trim() ? { called: text.trim(), isMessage: true as const } : undefined };
}
