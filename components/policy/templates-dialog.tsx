import { RotateCcw } from "lucide-react";
import { useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { DEFAULT_TEMPLATES, placeholdersIn } from "@/lib/validator/templates.ts";
import { TEMPLATE_NAMES, type TemplateName } from "@/lib/validator/vocabulary.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, Select, Textarea } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const OCCASIONS: Record<TemplateName, string> = {
  suggestions: "A wrong name, with suggestions",
  list: "A wrong name, with the list of tools",
  bare: "A wrong name, with no help",
  intent: "A tool that the intent forbids",
  noIntent: "A request with no intent, when tools are denied",
  excluded: "A tool that an agent's tool_choice excludes",
  arguments: "Invalid arguments",
  truncated: "Arguments that were cut off",
  order: "A missing prerequisite",
  failed: "A tool that failed",
  denied: "A call that you denied",
};

type Drafts = Partial<Record<TemplateName, string>>;

export function TemplatesDialog({ workspace, onClose }: { workspace: StoredWorkspace; onClose(): void }) {
  const edit = useEditWorkspace(workspace.id);
  const [name, setName] = useState<TemplateName>("suggestions");
  const [drafts = {}, setDrafts] = useStoredState<Drafts>("session", `templates:${workspace.id}`);
  const texts = { ...resolvePolicy(workspace.policy).templates, ...drafts };
  const known = placeholdersIn(DEFAULT_TEMPLATES[name]);
  const unknown = placeholdersIn(texts[name]).filter((placeholder) => !known.includes(placeholder));

  function finish(): void {
    setDrafts(undefined);
    onClose();
  }

  function save(): void {
    const changed = TEMPLATE_NAMES.filter((each) => each in drafts);
    const templates = Object.fromEntries(
      changed.map((each) => [
        each,
        texts[each].trim() && texts[each] !== DEFAULT_TEMPLATES[each] ? texts[each] : null,
      ]),
    );
    edit.mutate([{ type: "patch-policy", patch: { templates } }], { onSuccess: finish });
  }

  return (
    <Dialog title="Feedback templates" shape="wide" onClose={onClose}>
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
            onChange={(event) => setDrafts({ ...drafts, [name]: event.target.value })}
          />
        )}
      </Field>
      <ErrorNotice error={edit.error} />
      <DialogActions>
        <Button
          variant="ghost"
          icon={RotateCcw}
          className="mr-auto"
          disabled={texts[name] === DEFAULT_TEMPLATES[name]}
          onClick={() => setDrafts({ ...drafts, [name]: DEFAULT_TEMPLATES[name] })}
        >
          Use the default
        </Button>
        <Button onClick={finish}>Cancel</Button>
        <Button variant="primary" busy={edit.isPending} onClick={save}>
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
