import type { IntentRule } from "@/lib/validator/schema.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { ChipRow } from "./chips.tsx";
import { splitPatterns } from "./editing/keywords.ts";
import { changedElsewhere, type RuleDraft, type RuleField, takeSaved } from "./editing/rule-draft.ts";

const FIELDS: Record<RuleField, { label: string; values(rule: IntentRule): string[] }> = {
  name: { label: "Name", values: ({ name }) => [name] },
  patterns: {
    label: "Keywords and patterns",
    values: ({ patterns }) => Object.values(splitPatterns(patterns)).flat(),
  },
  allowedTools: { label: "Allowed tools", values: ({ allowedTools }) => allowedTools },
  onViolation: { label: "On a violation", values: ({ onViolation = "abort" }) => [onViolation] },
};

type Props = { draft: RuleDraft; current: IntentRule | undefined; write(draft: RuleDraft): void };

/** Asks which version stays, when the draft and someone else changed the same part of a rule. */
export function DraftConflict({ draft, current, write }: Props) {
  if (draft.base && !current) {
    return (
      <Notice tone="warn">
        This rule was deleted or renamed elsewhere. Saving adds it again, at the end.
      </Notice>
    );
  }
  const fields = changedElsewhere(draft, current);
  if (!current || fields.length === 0) return null;
  return (
    <Notice tone="warn">
      <p>This rule was also changed elsewhere. Choose a version before you save. The saved one has:</p>
      {fields.map((field) => (
        <div key={field} className="mt-1.5 flex flex-wrap items-center gap-x-2 text-xs font-medium">
          {FIELDS[field].label}
          <ChipRow items={FIELDS[field].values(current)} most={20} empty="None" />
        </div>
      ))}
      <div className="mt-2 flex flex-wrap gap-1.5 text-ink">
        <Button small onClick={() => write({ ...draft, base: current })}>
          Keep mine
        </Button>
        <Button small onClick={() => write(takeSaved(draft, current, fields))}>
          Use the saved one
        </Button>
      </div>
    </Notice>
  );
}
