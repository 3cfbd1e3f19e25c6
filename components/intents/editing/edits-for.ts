import { isSame } from "@/lib/base/json/value.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import type { RuleSet } from "./changes.ts";

/** The edits that turn one rule set into another. */
export function editsFor(before: RuleSet, after: RuleSet): Edit[] {
  const edits: Edit[] = [];
  if (!isSame(before.intents, after.intents)) {
    edits.push({ type: "set-intents", intents: after.intents, base: before.intents });
  }
  if (!isSame(before.intentTests, after.intentTests)) {
    edits.push({ type: "set-intent-tests", tests: after.intentTests, base: before.intentTests });
  }
  // `set-intents` drops a removed name's threshold. A name added by a rename or an undo needs its threshold set.
  const [had, has] = [before, after].map(({ intents }) => new Set(intents.map(({ name }) => name)));
  const brought = Object.entries(after.policy.intentThresholds ?? {}).filter(
    ([name]) => has?.has(name) && !had?.has(name),
  );
  if (brought.length > 0) {
    edits.push({ type: "patch-policy", patch: { intentThresholds: Object.fromEntries(brought) } });
  }
  return edits;
}
