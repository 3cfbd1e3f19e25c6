import { groupBy } from "../../base/collections.ts";
import { isSame } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { describeSkipped } from "../../formats/read-import.ts";
import { exportWorkspace } from "../../formats/workspace-file.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import type { Embed } from "../../validator/index.ts";
import { type Workspace, type WorkspaceTool, workspaceSchema } from "../../workspace/schema.ts";
import { warningsAbout } from "../input.ts";
import { embedderFor, readCatalog } from "../read-setup.ts";

export type Setup = { workspace: Workspace; isWorkspaceFile: boolean; embed?: Embed; warnings: string[] };

const NAME = "Proposed from logs";

export async function readSetup(path: string): Promise<Setup> {
  const catalog = await readCatalog(path);
  const { tools, intents, rules, policy } = catalog;
  return {
    workspace: catalog.workspace ?? workspaceSchema.parse({ name: NAME, tools, intents, rules, policy }),
    isWorkspaceFile: catalog.workspace !== undefined,
    embed: embedderFor(catalog),
    warnings: [...warningsAbout(catalog, catalog.skipped.map(describeSkipped)), ...catalog.warnings],
  };
}

/** The proposals, and a workspace file that has them all. Without a workspace, its catalog is that of the logs. */
export async function proposeFor(conversations: readonly KeptConversation[], setup: Setup | undefined) {
  const [{ propose }, { withProposals }, { outlineOf }] = await Promise.all([
    import("../../insights/proposals/propose.ts"),
    import("../../insights/proposals/apply.ts"),
    import("../../insights/proposals/changes.ts"),
  ]);
  const lists = new Set(conversations.flatMap((each) => [each, ...each.messages].map(({ tools }) => tools)));
  // One conversation's schema must not be enforced on another that had its own.
  const tools = [
    ...groupBy(
      [...lists].flatMap((list) => list ?? []),
      ({ name }) => name,
    ).values(),
  ].map((versions) => {
    const first = versions[0] as WorkspaceTool;
    return versions.every(({ parameters }) => isSame(parameters, first.parameters))
      ? first
      : outlineOf(first);
  });
  const workspace =
    setup?.workspace ?? workspaceSchema.parse({ name: NAME, tools: tools.slice(0, LIMITS.tools) });
  const proposals = await propose(conversations, workspace, { embed: setup?.embed });
  return { proposals, file: exportWorkspace(withProposals(workspace, proposals)) };
}
