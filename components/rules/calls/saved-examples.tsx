import { canonicalJson } from "@/lib/base/json/value.ts";
import { clip, plural } from "@/lib/base/text.ts";
import type { RuleOutcome, TestCall } from "@/lib/workspace/schema.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { SavedTests } from "../saved-tests.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { removeExample } from "./editing/changes.ts";
import { OUTCOMES } from "./outcomes.tsx";
import type { Examples } from "./use-trials.ts";

export function describeCall({ name, arguments: text, intent, earlier }: TestCall): string {
  const parts = [
    `${name} ${clip(text.replace(/\s+/g, " "), 120)}`,
    intent !== undefined && `under ${intent}`,
    earlier?.length && `after ${plural(earlier.length, "call")}`,
  ];
  return parts.filter(Boolean).join(" ");
}

const describeOutcome = ({ outcome, rule }: RuleOutcome): string =>
  `${OUTCOMES[outcome].result}${rule === undefined ? "" : `, by ${rule}`}`;

type Props = { examples: Examples; shown: TestCall; onShow(call: TestCall): void; apply: Apply };

export function SavedExamples({ examples: { results, error }, shown, onShow, apply }: Props) {
  const shownKey = canonicalJson(shown);
  return (
    <SavedTests
      title="Saved examples"
      empty="Try a call above and save it. It turns red as soon as an edit changes what becomes of it."
      tests={results.map(({ test, key, actual, fails }, index) => ({
        key: index,
        passes: actual && !fails,
        isShown: key === shownKey,
        title: <code className="text-xs">{describeCall(test.call)}</code>,
        note:
          fails && actual ? (
            <>
              Expected: {describeOutcome(test)}
              <br />
              Now: {describeOutcome(actual)}
            </>
          ) : (
            describeOutcome(test)
          ),
        deleteLabel: `Delete the example ${describeCall(test.call)}`,
        onShow: () => onShow(test.call),
        onDelete: () => apply(removeExample(test.call), `Deleted the example of ${test.call.name}.`),
      }))}
    >
      <ErrorNotice error={error} />
    </SavedTests>
  );
}
