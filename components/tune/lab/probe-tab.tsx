import { useState } from "react";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Field, Input } from "../../ui/field.tsx";
import { useMessageForm } from "../cases/use-message-form.tsx";
import { useValueForm } from "../cases/use-value-form.tsx";
import { CaseExplanation } from "./case-explanation.tsx";
import type { Lab } from "./use-lab.ts";

export function ProbeTab({ lab }: { lab: Lab }) {
  const forms = { values: useValueForm(), intents: useMessageForm() };
  if (lab.subject === "names") return <NameProbe lab={lab} />;
  const { fields, item } = forms[lab.subject];
  return (
    <div className="flex flex-col gap-4 p-4">
      {fields}
      {item && <CaseExplanation lab={lab} probe={item} />}
    </div>
  );
}

function NameProbe({ lab }: { lab: Lab }) {
  const [called, setCalled] = useState(useUrlState("probe") ?? "");
  const hint = `Scored against your catalog${lab.scope ? ` under the intent ${lab.scope}` : ""}, with the settings that you are trying.`;
  return (
    <div className="flex flex-col gap-4 p-4">
      <Field label="Any name" hint={hint}>
        {(control) => (
          <Input
            {...control}
            mono
            maxLength={256}
            placeholder="functions.readFile"
            value={called}
            onChange={({ target }) => {
              setCalled(target.value);
              setUrlState({ probe: target.value });
            }}
          />
        )}
      </Field>
      {called && <CaseExplanation lab={lab} probe={{ called, intent: lab.scope }} />}
    </div>
  );
}
