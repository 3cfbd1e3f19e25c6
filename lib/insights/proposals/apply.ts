import { withEdit } from "../../workspace/apply-edit.ts";
import type { Edit } from "../../workspace/edits.ts";
import type { Workspace } from "../../workspace/schema.ts";
import type { Proposal } from "../schema.ts";

/** The workspace with several proposals applied. Each was made for the workspace alone, and only adds to it. */
export function withProposals(
  workspace: Workspace,
  proposals: readonly Pick<Proposal, "edits">[],
): Workspace {
  return proposals
    .flatMap(({ edits }) => edits)
    .reduce((changed, edit) => withEdit(changed, addedTo(changed, edit)), workspace);
}

function addedTo({ rules, tools }: Workspace, edit: Edit): Edit {
  if (edit.type === "set-rules") {
    const added = edit.rules.filter(({ name }) => !rules.some((rule) => rule.name === name));
    return { type: edit.type, rules: [...rules, ...added] };
  }
  const base = edit.type === "put-tool" && tools.find(({ name }) => name === edit.tool.name);
  if (!base) return edit;
  const { aliases, references } = edit.tool;
  const tool = {
    ...base,
    ...(aliases && { aliases: [...new Set([...(base.aliases ?? []), ...aliases])] }),
    ...(references && { references: { ...base.references, ...references } }),
  };
  return { type: edit.type, tool, base };
}
