import { canonicalJson } from "../base/json/value.ts";
import { detailsAfter, detailsOf, fileAt, policyAfter, withEdit } from "./apply-edit.ts";
import type { Edit } from "./edits.ts";
import { type Merged, mapMerged, mergeFields, mergeItem, mergeList, patchBetween, under } from "./merge.ts";
import type { Workspace, WorkspaceTool } from "./schema.ts";

type Revised = Workspace & { revision: number };

/** The base of these could be a whole catalog, so the revision stands in for it. */
const WITHOUT_BASE: readonly Edit["type"][] = [
  "put-tools",
  "set-tools",
  "update-tools",
  "remove-tools",
  "remove-file",
];

/** The edits with what they began from, so that the server refuses to write over a change that was not seen. */
export function withBases(edits: readonly Edit[], seen: Revised): Edit[] {
  let workspace = seen;
  const based = edits.map((edit): Edit => {
    const before = workspace;
    workspace = withEdit(workspace, edit);
    if (edit.type === "set-details") return { ...edit, base: edit.base ?? detailsOf(before, edit) };
    return edit.type === "patch-policy" ? { ...edit, base: edit.base ?? before.policy } : edit;
  });
  const needsRevision = edits.some(({ type }) => WITHOUT_BASE.includes(type));
  return needsRevision ? [{ type: "expect-revision", revision: seen.revision }, ...based] : based;
}

/** Edits that were made on `seen`, made again on `latest` so that they keep what was saved in between. */
export function rebase(edits: readonly Edit[], seen: Revised, latest: Revised): Merged<Edit[]> {
  function replay(side: "mine" | "theirs"): Merged<Edit[]>[] {
    let [from, onto] = [seen, latest];
    return edits.map((edit) => {
      const rebased = rebaseEdit(edit, from, onto);
      from = withEdit(from, edit);
      onto = rebased[side].reduce(withEdit, onto);
      return rebased;
    });
  }
  const mine = replay("mine");
  return {
    mine: mine.flatMap((each) => each.mine),
    theirs: replay("theirs").flatMap((each) => each.theirs),
    conflicts: mine.flatMap((each) => each.conflicts),
  };
}

const nameOf = ({ name }: { name: string }): string => name;

function rebaseEdit(edit: Edit, from: Revised, onto: Revised): Merged<Edit[]> {
  const only = (same: Edit): Merged<Edit[]> => ({ mine: [same], theirs: [same], conflicts: [] });

  /** Merges only the named tools, or without names all. */
  function mergeTools(names?: readonly string[]): Merged<WorkspaceTool[]> {
    const wanted = names && new Set(names);
    const among = ({ tools }: Workspace) => tools.filter(({ name }) => wanted?.has(name) ?? true);
    return mergeList(nameOf, among(from), among(withEdit(from, edit)), among(onto));
  }

  switch (edit.type) {
    case "set-details": {
      const merged = detailsAfter(onto, { base: detailsOf(from, edit), ...edit });
      return mapMerged(merged, (details) => [
        { type: edit.type, ...details, base: detailsOf(onto, details) },
      ]);
    }
    case "patch-policy":
      return mapMerged(policyAfter(onto, { base: from.policy, ...edit }), (policy) => [
        { type: edit.type, patch: patchBetween(onto.policy, policy), base: onto.policy },
      ]);
    case "put-tool": {
      if (!edit.base) return only(edit);
      const base = onto.tools.find(({ name }) => name === edit.base?.name);
      const merged = under(edit.base.name, mergeItem(edit.base, edit.tool, base));
      return mapMerged(merged, (tool) => (tool ? [{ ...edit, tool, base }] : []));
    }
    case "put-file": {
      if (!edit.base) return only(edit);
      const base = fileAt(onto.files, edit.base.path);
      const merged = under(edit.base.path, mergeFields(edit.base, edit.file, base));
      return mapMerged(merged, (file) => (file ? [{ ...edit, file, base }] : []));
    }
    case "remove-file": {
      const merged = mergeFields(fileAt(from.files, edit.path), undefined, fileAt(onto.files, edit.path));
      return mapMerged(under(edit.path, merged), (file) => (file ? [] : [edit]));
    }
    case "set-tools":
      return mapMerged(mergeTools(), (tools) => [{ ...edit, tools }]);
    case "put-tools":
    case "update-tools":
      return mapMerged(
        mergeTools(edit.type === "put-tools" ? edit.tools.map(nameOf) : edit.names),
        (tools) => [{ type: "put-tools", tools }],
      );
    case "remove-tools":
      return mapMerged(mergeTools(edit.names), (tools) => {
        const spared = new Set(tools.map(nameOf));
        return [{ ...edit, names: edit.names.filter((name) => !spared.has(name)) }];
      });
    case "set-intents":
      return mapMerged(
        mergeList(nameOf, edit.base ?? from.intents, edit.intents, onto.intents),
        (intents) => [{ ...edit, intents, base: onto.intents }],
      );
    case "set-intent-tests": {
      const base = onto.intentTests;
      const merged = mergeList(({ message }) => message, edit.base ?? from.intentTests, edit.tests, base);
      return mapMerged(merged, (tests) => [{ ...edit, tests, base }]);
    }
    case "set-rules":
      return mapMerged(mergeList(nameOf, edit.base ?? from.rules, edit.rules, onto.rules), (rules) => [
        { ...edit, rules, base: onto.rules },
      ]);
    case "set-rule-tests": {
      const base = onto.ruleTests;
      const merged = mergeList(
        ({ call }) => canonicalJson(call),
        edit.base ?? from.ruleTests,
        edit.tests,
        base,
      );
      return mapMerged(merged, (tests) => [{ ...edit, tests, base }]);
    }
    case "expect-revision":
      return only({ ...edit, revision: onto.revision });
  }
}
