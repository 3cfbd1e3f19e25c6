import clsx from "clsx";
import { CircleCheck, CircleX, X } from "lucide-react";
import { useState } from "react";
import { clip } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Field, Select } from "../ui/field.tsx";
import { Section } from "../ui/section.tsx";
import { putTest, removeTest } from "./editing/changes.ts";
import type { TestResult } from "./editing/matching.ts";
import type { Apply } from "./use-rule-changes.ts";

const PAGE = 50;

type Props = {
  results: readonly TestResult[];
  workspace: StoredWorkspace;
  /** The message that is in the tester. */
  shown: string;
  onShow(message: string): void;
  apply: Apply;
};

/** The saved messages, as tests. Those that fail come first. */
export function SavedMessages({ results, workspace, shown, onShow, apply }: Props) {
  const [most, setMost] = useState(PAGE);
  const failing = results.filter(({ passes }) => !passes).length;
  const ordered = [...results.entries()].sort(
    ([, first], [, second]) => Number(first.passes) - Number(second.passes),
  );
  const summary = (
    <Badge role="status" tone={failing > 0 ? "bad" : "ok"}>
      {failing > 0 ? `${failing} of ${results.length} failing` : `${results.length} passing`}
    </Badge>
  );

  return (
    <Section title="Saved messages" aside={results.length > 0 && summary} className="p-4 pb-16">
      {results.length === 0 && (
        <p className="text-xs text-muted">
          Try a message above and save it. It turns red as soon as an edit sends it to another rule.
        </p>
      )}
      <ul aria-label="Saved messages" className="-mx-2 flex flex-col gap-0.5">
        {ordered.slice(0, most).map(([index, { message, intent, actual, passes }]) => (
          <li
            key={index}
            className={clsx(
              "rounded-md",
              !passes ? "bg-bad-soft" : message === shown ? "bg-sunken" : "hover:bg-sunken",
            )}
          >
            <div className="flex items-start">
              <button
                type="button"
                onClick={() => onShow(message)}
                className="flex min-w-0 flex-1 gap-2 rounded-md px-2 py-1.5 text-left"
              >
                {passes ? (
                  <CircleCheck aria-label="Passes" className="mt-[3px] text-ok" />
                ) : (
                  <CircleX aria-label="Fails" className="mt-[3px] text-bad" />
                )}
                <span className="min-w-0 wrap-anywhere">
                  <span className="line-clamp-2">{message}</span>
                  <span className={clsx("block text-xs", passes ? "text-muted" : "text-bad")}>
                    {!passes && "Expected "}
                    <IntentName name={intent} />
                    {!passes && (
                      <>
                        , got <IntentName name={actual} />
                      </>
                    )}
                  </span>
                </span>
              </button>
              <IconButton
                icon={X}
                label={`Delete the test “${clip(message, 60)}”`}
                onClick={() => apply(removeTest(message), `Deleted the test “${clip(message, 60)}”.`)}
                className="m-0.5"
              />
            </div>
            {message === shown && <Expectation workspace={workspace} index={index} apply={apply} />}
          </li>
        ))}
      </ul>
      {results.length > most && (
        <Button small onClick={() => setMost(most + PAGE)}>
          Show more messages
        </Button>
      )}
    </Section>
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
