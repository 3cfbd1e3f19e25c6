import { isSame } from "../base/json/value.ts";
import type { Edit, EditOf, VirtualFile } from "./edits.ts";
import { type Merged, mergeDetails, mergePatch, mergePolicy } from "./merge.ts";
import type { Files, Workspace, WorkspaceTool } from "./schema.ts";

type EditOutcome =
  { ok: true; workspace: Workspace } | { ok: false; code: "edit-conflict" | "name-taken"; message: string };

/** The workspace after an edit. The caller validates the result as a whole. */
export function applyEdit(workspace: Workspace & { revision?: number }, edit: Edit): EditOutcome {
  const changed = (changes: Partial<Workspace>): EditOutcome => ({
    ok: true,
    workspace: { ...workspace, ...changes },
  });

  switch (edit.type) {
    case "set-details": {
      const { mine, conflicts } = detailsAfter(workspace, edit);
      return conflicts[0] ? conflict(`'${conflicts[0].path.at(-1)}' was`) : changed(mine);
    }
    case "put-tool":
      return putTool(workspace, edit.tool, edit.base);
    case "put-tools":
      return changed({
        tools: [...new Map([...workspace.tools, ...edit.tools].map((tool) => [tool.name, tool])).values()],
      });
    case "set-tools":
      return changed({ tools: edit.tools });
    case "update-tools": {
      const names = new Set(edit.names);
      const changes = {
        ...(edit.group !== undefined && { group: edit.group || undefined }),
        ...(edit.needsApproval !== undefined && { needsApproval: edit.needsApproval }),
      };
      return changed({
        tools: workspace.tools.map((tool) => (names.has(tool.name) ? { ...tool, ...changes } : tool)),
      });
    }
    case "remove-tools": {
      const removed = new Set(edit.names);
      const rest = { ...workspace, tools: workspace.tools.filter(({ name }) => !removed.has(name)) };
      return changed(withReferences(rest, (name) => (removed.has(name) ? [] : [name])));
    }
    case "put-file":
      return putFile(workspace, edit.file, edit.base);
    case "remove-file":
      return changed({ files: withoutFile(workspace.files, edit.path) });
    case "set-intents":
      if (edit.base && !isSame(edit.base, workspace.intents)) return conflict("The intent rules were");
      return changed({ intents: edit.intents, policy: policyFor(workspace, edit.intents) });
    case "set-intent-tests":
      if (edit.base && !isSame(edit.base, workspace.intentTests)) return conflict("The saved messages were");
      return changed({ intentTests: edit.tests });
    case "set-rules":
      if (edit.base && !isSame(edit.base, workspace.rules)) return conflict("The call rules were");
      return changed({ rules: edit.rules });
    case "set-rule-tests":
      if (edit.base && !isSame(edit.base, workspace.ruleTests)) return conflict("The saved examples were");
      return changed({ ruleTests: edit.tests });
    case "expect-revision":
      return workspace.revision === edit.revision ? changed({}) : conflict("The workspace was");
    case "patch-policy": {
      const { mine, conflicts } = policyAfter(workspace, edit);
      return conflicts[0]
        ? conflict(`The policy's '${conflicts[0].path.join(".")}' was`)
        : changed({ policy: mine });
    }
  }
}

/** The workspace after an edit, or as it was if the edit is refused. */
export function withEdit<Given extends Workspace>(workspace: Given, edit: Edit): Given {
  const outcome = applyEdit(workspace, edit);
  return outcome.ok ? { ...workspace, ...outcome.workspace } : workspace;
}

type Details = Omit<EditOf<"set-details">, "type" | "base">;

/** A workspace's values of the fields that the edit sets. */
export function detailsOf(workspace: Workspace, edit: Details): Details {
  const given = (["name", "instructions", "files"] as const).filter((field) => edit[field] !== undefined);
  return Object.fromEntries(given.map((field) => [field, workspace[field]]));
}

export function detailsAfter(
  workspace: Workspace,
  { type, base, ...mine }: EditOf<"set-details">,
): Merged<Details> {
  const theirs = detailsOf(workspace, mine);
  return mergeDetails({ ...theirs, ...base }, mine, theirs);
}

export function policyAfter({ policy }: Workspace, { patch, base = policy }: EditOf<"patch-policy">) {
  return mergePolicy(base, mergePatch(base, patch), policy);
}

function putTool(workspace: Workspace, tool: WorkspaceTool, base: WorkspaceTool | undefined): EditOutcome {
  const current = workspace.tools.find(({ name }) => name === base?.name);
  if (base && !isSame(base, current)) return conflict(`'${base.name}' was`);
  if (workspace.tools.some((other) => other !== current && other.name === tool.name)) {
    return { ok: false, code: "name-taken", message: `There is already a tool named '${tool.name}'.` };
  }
  if (!current) return { ok: true, workspace: { ...workspace, tools: [...workspace.tools, tool] } };
  const tools = workspace.tools.map((other) => (other === current ? tool : other));
  const renamed = withReferences({ ...workspace, tools }, (name) => [
    name === current.name ? tool.name : name,
  ]);
  return { ok: true, workspace: renamed };
}

/** Removes the thresholds of deleted rules, which a later rule of the same name would otherwise inherit. */
function policyFor({ intents, policy }: Workspace, next: Workspace["intents"]): Workspace["policy"] {
  const kept = new Set(next.map(({ name }) => name));
  const gone = intents.filter(({ name }) => !kept.has(name)).map(({ name }) => [name, null]);
  return gone.length > 0 ? mergePatch(policy, { intentThresholds: Object.fromEntries(gone) }) : policy;
}

function putFile(
  workspace: Workspace,
  { path, text }: VirtualFile,
  base: VirtualFile | undefined,
): EditOutcome {
  const { files } = workspace;
  if (base && !isSame(base, fileAt(files, base.path))) return conflict(`'${base.path}' was`);
  if (path !== base?.path && fileAt(files, path)) {
    return { ok: false, code: "name-taken", message: `There is already a file at '${path}'.` };
  }
  const others = base && base.path !== path ? withoutFile(files, base.path) : files;
  return { ok: true, workspace: { ...workspace, files: { ...others, [path]: text } } };
}

export function fileAt(files: Files, path: string): VirtualFile | undefined {
  return Object.hasOwn(files, path) ? { path, text: files[path] ?? "" } : undefined;
}

function withoutFile(files: Files, path: string): Files {
  return Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));
}

/**
 * Rewrites the lists that name a tool: in intent rules and prerequisites. A call rule keeps a deleted tool's name, so
 * that the tool does not come back unguarded, and follows a new name through `withToolRenamed`.
 */
function withReferences(workspace: Workspace, rewrite: (name: string) => string[]): Workspace {
  return {
    ...workspace,
    tools: workspace.tools.map((tool) =>
      tool.requires ? { ...tool, requires: tool.requires.flatMap(rewrite) } : tool,
    ),
    intents: workspace.intents.map((rule) => ({ ...rule, allowedTools: rule.allowedTools.flatMap(rewrite) })),
  };
}

/** `subject` ends in its verb: "The intent rules were". */
export const conflictMessage = (subject: string): string =>
  `${subject} changed elsewhere since you began editing.`;

function conflict(subject: string): EditOutcome {
  return { ok: false, code: "edit-conflict", message: conflictMessage(subject) };
}
