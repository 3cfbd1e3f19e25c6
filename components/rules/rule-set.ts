import { isSame } from "@/lib/base/json/value.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";

/** What the Rules screen edits. */
export type RuleSet = Pick<Workspace, "intents" | "intentTests" | "policy" | "rules" | "ruleTests">;

/** A change names rules and tests, not positions, so it can be made again on a newer rule set. */
export type RuleSetChange = (set: RuleSet) => RuleSet;

/** The edits that turn one rule set into another. */
export function editsFor(before: RuleSet, after: RuleSet): Edit[] {
  const edits: Edit[] = [];
  if (!isSame(before.intents, after.intents)) {
    edits.push({ type: "set-intents", intents: after.intents, base: before.intents });
  }
  if (!isSame(before.intentTests, after.intentTests)) {
    edits.push({ type: "set-intent-tests", tests: after.intentTests, base: before.intentTests });
  }
  if (!isSame(before.rules, after.rules))
    edits.push({ type: "set-rules", rules: after.rules, base: before.rules });
  if (!isSame(before.ruleTests, after.ruleTests)) {
    edits.push({ type: "set-rule-tests", tests: after.ruleTests, base: before.ruleTests });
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
