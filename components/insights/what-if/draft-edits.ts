// A draft is kept as the shortest list of edits from the saved workspace, each with what it began from.

import { stringifyExact } from "@/lib/base/json/exact.ts";
import { isJsonObject, isSame, type JsonObject } from "@/lib/base/json/value.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { withEdit } from "@/lib/workspace/apply-edit.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { type Merged, patchBetween } from "@/lib/workspace/merge.ts";
import { rebase } from "@/lib/workspace/rebase.ts";
import { editsFor } from "../../rules/rule-set.ts";
import { policyChanges } from "../../timeline/policy-changes.ts";

const byName = <Item extends { name: string }>(items: readonly Item[]) =>
  new Map(items.map((item) => [item.name, item]));

export const withEdits = (workspace: StoredWorkspace, edits: readonly Edit[]): StoredWorkspace =>
  edits.reduce(withEdit, workspace);

/** A draft adds tools and changes them, but removes none. */
export function editsBetween(saved: StoredWorkspace, drafted: StoredWorkspace): Edit[] {
  const savedTools = byName(saved.tools);
  const tools = drafted.tools.flatMap((tool): Edit[] => {
    const base = savedTools.get(tool.name);
    return tool === base || isSame(tool, base) ? [] : [{ type: "put-tool", tool, ...(base && { base }) }];
  });
  // A setting that only spells out its default changes nothing.
  const policy: Edit[] =
    policyChanges(saved.policy, drafted.policy).length > 0
      ? [{ type: "patch-policy", patch: patchBetween(saved.policy, drafted.policy), base: saved.policy }]
      : [];
  return [...policy, ...tools, ...editsFor(saved, drafted)];
}

/** Edits that were made on `seen`, on top of `latest`. Edits that carry their bases need no `seen`. */
export function rebaseDraft(edits: readonly Edit[], latest: StoredWorkspace, seen = latest): Merged<Edit[]> {
  const names = new Set(latest.tools.map(({ name }) => name));
  // The tool that an edit adds may have been added since. Both then began from its bare name.
  const based = edits.map((edit) =>
    edit.type === "put-tool" && !edit.base && names.has(edit.tool.name)
      ? { ...edit, base: { name: edit.tool.name } }
      : edit,
  );
  return rebase(based, seen, latest);
}

/** The draft with a proposal, which was made for the saved workspace. Where both change one thing, the proposal wins. */
export function withProposal(
  saved: StoredWorkspace,
  drafted: StoredWorkspace,
  edits: readonly Edit[],
): StoredWorkspace {
  return withEdits(drafted, rebaseDraft(edits, drafted, saved).mine);
}

/** One thing that a draft changes. `without` is the draft with that one taken back. */
export type Change = {
  kind: "policy" | "tool" | "rule";
  name: string;
  state: "New" | "Changed" | "Removed";
  details: string[];
  without(): StoredWorkspace;
};

export function changesIn(saved: StoredWorkspace, drafted: StoredWorkspace): Change[] {
  function among<Field extends "tools" | "rules">(kind: Change["kind"], field: Field): Change[] {
    type Item = StoredWorkspace[Field][number];
    const [before, after] = [byName<Item>(saved[field]), byName<Item>(drafted[field])];
    return [...new Set([...before.keys(), ...after.keys()])].flatMap((name): Change[] => {
      const [was, now] = [before.get(name), after.get(name)];
      if (was === now || isSame(was, now)) return [];
      const without = (): StoredWorkspace => {
        // Saved items keep their places.
        const names = new Set([...before.keys(), ...after.keys()]);
        const items = [...names].flatMap((each) => (each === name ? was : after.get(each)) ?? []);
        // An example follows its rule to a new name, and must follow it back.
        return { ...drafted, [field]: items, ...(was && !now && { ruleTests: saved.ruleTests }) };
      };
      const details = now ? settingsIn(patchBetween(was ?? { name }, now)) : [];
      return [{ kind, name, state: !was ? "New" : now ? "Changed" : "Removed", details, without }];
    });
  }
  const details = policyChanges(saved.policy, drafted.policy);
  const without = (): StoredWorkspace => ({ ...drafted, policy: saved.policy });
  const policy: Change = { kind: "policy", name: "", state: "Changed", details, without };
  return [...(details.length > 0 ? [policy] : []), ...among("tool", "tools"), ...among("rule", "rules")];
}

/** A line for each member of a merge patch: `parameters.size.enum: ["s","m"]`. */
function settingsIn(patch: JsonObject, path: string[] = []): string[] {
  return Object.entries(patch).flatMap(([key, value]) => {
    const here = key === "properties" ? path : [...path, key];
    if (isJsonObject(value) && Object.keys(value).length > 0) return settingsIn(value, here);
    const text = value === null ? "removed" : typeof value === "string" ? value : stringifyExact(value);
    return [`${here.join(".")}: ${text}`];
  });
}
