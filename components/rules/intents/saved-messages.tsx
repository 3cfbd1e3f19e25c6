import { Plus } from "lucide-react";
import { clip } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { IconButton } from "../../ui/button.tsx";
import { Field, Select } from "../../ui/field.tsx";
import { SavedTests } from "../saved-tests.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { putTest, removeTest } from "./editing/changes.ts";
import type { TestResult } from "./editing/matching.ts";

type Props = {
  results: readonly TestResult[];
  workspace: StoredWorkspace;
  /** The message that is in the tester. */
  shown: string;
  onShow(message: string): void;
  onAddExample(rule: string, message: string): void;
  apply: Apply;
};

export function SavedMessages({ results, workspace, shown, onShow, onAddExample, apply }: Props) {
  const names = new Set(workspace.intents.map(({ name }) => name));
  return (
    <SavedTests
      title="Saved messages"
      empty="Try a message above and save it. It turns red as soon as an edit sends it to another rule."
      tests={results.map(({ message, intent, actual = null, passes, isByPattern }, index) => ({
        key: index,
        passes,
        isShown: message === shown,
        title: message,
        note:
          passes !== false ? (
            <IntentName name={intent} />
          ) : (
            <>
              Expected <IntentName name={intent} />, got <IntentName name={actual} />
            </>
          ),
        deleteLabel: `Delete the test “${clip(message, 60)}”`,
        onShow: () => onShow(message),
        onDelete: () => apply(removeTest(message), `Deleted the test “${clip(message, 60)}”.`),
        // No example would win against a pattern.
        fix: passes === false && !isByPattern && intent !== null && names.has(intent) && (
          <IconButton
            icon={Plus}
            label={`Add “${clip(message, 60)}” as an example of ${intent}`}
            onClick={() => onAddExample(intent, message)}
            className="my-0.5"
          />
        ),
        details: <Expectation workspace={workspace} index={index} apply={apply} />,
      }))}
    />
  );
}

function IntentName({ name }: { name: string | null }) {
  return name === null ? "no intent" : <code>{name}</code>;
}

function Expectation({ workspace, index, apply }: Pick<Props, "workspace" | "apply"> & { index: number }) {
  const test = workspace.intentTests[index];
  if (!test) return null;
  const names = workspace.intents.map(({ name }) => name);
  return (
    <Field label="Expected intent" className="pr-2 pb-2 pl-7.5">
      {(control) => (
        <Select
          {...control}
          value={test.intent ?? ""}
          onChange={(event) => apply(putTest({ ...test, intent: event.target.value || null }))}
        >
          <option value="">No intent</option>
          {test.intent !== null && !names.includes(test.intent) && (
            <option value={test.intent}>{test.intent} (no such rule)</option>
          )}
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}
