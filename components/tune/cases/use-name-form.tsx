import { useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Field, Input, Select } from "../../ui/field.tsx";
import { indexOf } from "./use-answers.ts";

/** The fields in which a name case is typed, and the case once they make one. */
export function useNameForm(workspace: StoredWorkspace) {
  const [called, setCalled] = useState("");
  const [intent, setIntent] = useState("");
  const isReal = indexOf(workspace.tools).names.has(called);
  const fields = (
    <>
      <Field
        label="Wrong name"
        hint="Exactly as a model wrote it, or might."
        error={isReal ? "A tool has this name, so it is not a wrong one." : undefined}
      >
        {(control) => (
          <Input
            {...control}
            mono
            required
            data-autofocus
            maxLength={LIMITS.toolNameLength}
            value={called}
            onChange={(event) => setCalled(event.target.value)}
          />
        )}
      </Field>
      {workspace.intents.length > 0 && (
        <Field label="Intent">
          {(control) => (
            <Select {...control} value={intent} onChange={(event) => setIntent(event.target.value)}>
              <option value="">None: any tool may be suggested</option>
              {workspace.intents.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
    </>
  );
  return { fields, item: called && !isReal ? { called, intent: intent || undefined } : undefined };
}
