import { refusedAtRoot } from "../formats/plain-root.ts";
import { callableTools } from "../validator/catalog.ts";
import type { Tool } from "../validator/schema.ts";
import { type Confusion, findConfusable } from "./confusable.ts";
import type { LintFinding } from "./findings.ts";
import { ambiguousAliases, mixedStyles, refusedNames } from "./names.ts";
import { unmetPrerequisites } from "./prerequisites.ts";
import { exampleIds, strayEntries } from "./references.ts";
import { schemaWarnings } from "./schema-warnings.ts";
import { type TokenCost, tokenCost } from "./tokens.ts";

export type LintReport = { findings: LintFinding[]; confusion: Confusion; tokens: TokenCost };

/** What in a catalog invites wrong calls. Triggers are never offered to a model, so they are left out. */
export function lintCatalog(all: readonly Tool[]): LintReport {
  const tools = callableTools(all);
  return {
    findings: [
      ...unmetPrerequisites(all),
      ...refusedNames(tools),
      ...tools.flatMap(refusedSchema),
      ...poorDescriptions(tools),
      ...tools.flatMap(exampleIds),
      ...tools.flatMap(strayEntries),
      ...mixedStyles(tools),
      ...tools.flatMap(looseSchema),
      ...ambiguousAliases(tools),
    ],
    confusion: findConfusable(tools.map(({ name }) => name)),
    tokens: tokenCost(tools),
  };
}

function refusedSchema({ name, parameters = {} }: Tool): LintFinding[] {
  return refusedAtRoot(parameters).map((keyword) => ({
    check: "refused-schema",
    tool: name,
    message: `Has '${keyword}' at the root of its schema, which ${keyword.endsWith("Of") ? "Anthropic and OpenAI refuse" : "OpenAI refuses"}.`,
  }));
}

function poorDescriptions(tools: readonly Tool[]): LintFinding[] {
  const firstWith = new Map<string, string>();
  return tools.flatMap(({ name, description = "" }): LintFinding[] => {
    const text = description.trim().toLowerCase();
    const twin = firstWith.get(text);
    if (text !== "" && twin === undefined) {
      firstWith.set(text, name);
      return [];
    }
    const message = twin === undefined ? "Has no description." : `Has the same description as '${twin}'.`;
    return [{ check: "description", tool: name, message }];
  });
}

function looseSchema({ name, parameters = {} }: Tool): LintFinding[] {
  return schemaWarnings(parameters).map(({ path, message }) => ({
    check: "schema",
    tool: name,
    message: `${message} (${path})`,
  }));
}
