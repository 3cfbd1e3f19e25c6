import { RotateCcw } from "lucide-react";
import { useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { DEFAULT_TEMPLATES, placeholdersIn } from "@/lib/validator/templates.ts";
import { TEMPLATE_NAMES, type TemplateName } from "@/lib/validator/vocabulary.ts";
import { Button } from "../ui/button.tsx";
import { Field, Select, Textarea } from "../ui/field.tsx";
import { DraftDialog, usePolicyDraft } from "./draft-dialog.tsx";

const OCCASIONS: Record<TemplateName, string> = {
  suggestions: "A wrong name, with suggestions",
  list: "A wrong name, with the list of tools",
  bare: "A wrong name, with no help",
  intent: "A tool that the intent forbids",
  noIntent: "A request with no intent, when tools are denied",
  unknownIntent: "A request whose intent could not be told",
  excluded: "A tool that an agent's tool_choice excludes",
  arguments: "Invalid arguments",
  truncated: "Arguments that were cut off",
  valueSuggestions: "An invented value, with known ones",
  valueLookup: "An invented value, with a tool to look it up",
  valueAsk: "An invented value that only the user can give",
  valueNotAddress: "A recipient that is not an email address",
  valueBare: "An invented value, with no help",
  order: "A missing prerequisite",
  rule: "A call that a rule forbids",
  approval: "A call that a rule holds, when nobody approves",
  failed: "A tool that failed",
  denied: "A call that you denied",
};

export function TemplatesDialog({ workspace, onClose }: { workspace: StoredWorkspace; onClose(): void }) {
  const [name, setName] = useState<TemplateName>("suggestions");
  const draft = usePolicyDraft(workspace.id, "templates", resolvePolicy(workspace.policy).templates);
  const texts = draft.form;
  const known = placeholdersIn(DEFAULT_TEMPLATES[name]);
  const unknown = placeholdersIn(texts[name]).filter((placeholder) => !known.includes(placeholder));

  const changed = TEMPLATE_NAMES.filter((each) => texts[each] !== draft.saved?.[each]);
  const templates = Object.fromEntries(
    changed.map((each) => [
      each,
      texts[each].trim() && texts[each] !== DEFAULT_TEMPLATES[each] ? texts[each] : null,
    ]),
  );
  const reset = (
    <Button
      variant="ghost"
      icon={RotateCcw}
      className="mr-auto"
      disabled={texts[name] === DEFAULT_TEMPLATES[name]}
      onClick={() => draft.change({ [name]: DEFAULT_TEMPLATES[name] })}
    >
      Use the default
    </Button>
  );

  return (
    <DraftDialog
      title="Feedback templates"
      draft={draft}
      edit={{ type: "patch-policy", patch: { templates } }}
      action={reset}
      onClose={onClose}
    >
      <Field label="Occasion">
        {(control) => (
          <Select {...control} value={name} onChange={(event) => setName(event.target.value as TemplateName)}>
            {TEMPLATE_NAMES.map((each) => (
              <option key={each} value={each}>
                {OCCASIONS[each]}
                {texts[each] !== DEFAULT_TEMPLATES[each] && " (edited)"}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field
        label="What the model is sent"
        hint={`Placeholders: ${known.join(", ")}. An empty text goes back to the default.`}
        error={
          unknown.length > 0
            ? `${unknown.join(", ")} will be sent as written. This template fills in ${known.join(", ")}.`
            : undefined
        }
      >
        {(control) => (
          <Textarea
            {...control}
            mono
            className="min-h-52"
            value={texts[name]}
            onChange={(event) => draft.change({ [name]: event.target.value })}
          />
        )}
      </Field>
    </DraftDialog>
  );
}
