import { isSame, type JsonObject } from "../base/json/value.ts";
import { callableTools } from "../validator/catalog.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { cutLoops, dropDangling } from "./catalog/references.ts";
import { restoreText } from "./catalog/restore-text.ts";
import { standardize } from "./catalog/standardize.ts";
import { TOOL_WRITERS } from "./export-providers.ts";
import type { Format } from "./formats.ts";
import { withPlainRoot } from "./plain-root.ts";
import { renamesFor } from "./renames.ts";

// An export and an import each respell some things. A file that comes back unedited must still change no tool.

const providerOf = (format: Format) => Object.entries(TOOL_WRITERS).find(([key]) => key === format)?.[1];

/** The catalog's name for each name that an export had to change, as `math.sum` for `math_sum`. */
export function ownNamesFor(
  current: readonly WorkspaceTool[],
  imported: readonly WorkspaceTool[],
  format: Format,
): Map<string, string> {
  const provider = providerOf(format);
  const names = callableTools(current).map(({ name }) => name);
  const renames = provider ? [...renamesFor(names, provider.names)] : [];
  const given = new Set(imported.map(({ name }) => name));
  return new Map(renames.flatMap(([own, exported]) => (given.has(own) ? [] : [[exported, own]])));
}

/** The imported tool, but with the catalog's own value wherever the two differ only in spelling. */
export function withOwnSpelling(
  before: WorkspaceTool,
  imported: WorkspaceTool,
  format: Format,
): WorkspaceTool {
  const tool = { ...imported };
  const [old, next] = [before.parameters, imported.parameters];
  const exported = old && providerOf(format)?.plainRoot ? [old, withPlainRoot(old)] : [old];
  if (!isSame(old, next) && exported.some((each) => isSame(asImported(each), asImported(next)))) {
    if (old) tool.parameters = old;
    else delete tool.parameters;
  }
  if (format !== "csv") return tool;
  for (const field of ["description", "group"] as const) {
    const asCell = before[field]?.replace(/\r\r?\n|\r/g, "\n").trim();
    if (asCell !== undefined && asCell === (imported[field] ?? "")) tool[field] = before[field];
  }
  return tool;
}

/** A schema as an export writes it and an import then rewrites it. No schema at all is an empty object's. */
function asImported(parameters: JsonObject | undefined): JsonObject {
  const schema = structuredClone({ properties: {}, ...parameters, type: "object" });
  restoreText(schema);
  standardize(schema);
  cutLoops(schema);
  dropDangling(schema);
  return { ...schema, type: "object" };
}
