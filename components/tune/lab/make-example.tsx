import { Plus } from "lucide-react";
import { clip } from "@/lib/base/text.ts";
import { BY_PATTERN } from "@/lib/tuning/lab/scoring.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { addExample } from "../../rules/intents/editing/changes.ts";
import { Button } from "../../ui/button.tsx";
import type { ScoredLab } from "./use-lab.ts";

/** Makes a misjudged message an example of its rule. Where a pattern decides, an example would change nothing. */
export function MakeExample({
  lab: { cases, scores, ruleChanges },
  place,
}: {
  lab: ScoredLab;
  place: number;
}) {
  const {
    called,
    expected: [rule],
  } = cases[place] as LabelledCase;
  if (rule === undefined || scores.top[place] === BY_PATTERN) return null;
  const notice = `“${clip(called, 60)}” is now an example of '${rule}', and no longer counts as an unseen message.`;
  return (
    <Button icon={Plus} onClick={() => ruleChanges.apply(addExample(rule, called), notice)}>
      <span className="truncate">
        Make it an example of <code>{rule}</code>
      </span>
    </Button>
  );
}
