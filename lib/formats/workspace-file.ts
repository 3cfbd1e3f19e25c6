import type * as z from "zod";
import { stringifyExact } from "../base/json/exact.ts";
import { byteLength } from "../base/json/measure.ts";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { nameList } from "../base/name-list.ts";
import { versionFor, versionProblem, WORKSPACE_MARKER } from "../validator/workspace-file.ts";
import { serversForExport, serversFromImport } from "../workspace/mcp.ts";
import { type Workspace, workspaceSchema } from "../workspace/schema.ts";
import { type Failure, failure, schemaFailure } from "./failure.ts";
import type { Document } from "./syntax/document.ts";

export { isWorkspaceFile } from "../validator/workspace-file.ts";

/** A whole workspace as one JSON file. It holds no secret, and nothing that belongs to one server's database. */
export function exportWorkspace(source: z.input<typeof workspaceSchema>): string {
  const fields = workspaceSchema.parse(source);
  const workspace = { ...fields, mcpServers: serversForExport(fields.mcpServers) };
  const file = { format: WORKSPACE_MARKER, version: versionFor(workspace), workspace };
  const indented = `${stringifyExact(file, 2)}\n`;
  // Indentation alone must not make a file too large to import.
  return byteLength(indented, LIMITS.requestBytes) > LIMITS.requestBytes ? stringifyExact(file) : indented;
}

export function readWorkspaceFile(
  file: JsonObject,
  lineOf: Document["lineOf"],
): { ok: true; workspace: Workspace; warnings: string[] } | Failure {
  const problem = versionProblem(file.version);
  if (problem) return failure(problem, lineOf(["version"]));
  const parsed = workspaceSchema.safeParse(file.workspace);
  if (!parsed.success)
    return schemaFailure("This workspace", parsed.error, (path) => lineOf(["workspace", ...path]));
  const unknown = [...new Set(strippedKeys(file.workspace, parsed.data, ""))];
  const warning = `Left out fields that this version of Toolgate does not know: ${nameList(unknown, 12)}.`;
  const workspace = { ...parsed.data, mcpServers: serversFromImport(parsed.data.mcpServers) };
  return { ok: true, workspace, warnings: unknown.length > 0 ? [warning] : [] };
}

/** The places, such as `tools[].colour`, of what the schema did not keep. */
function strippedKeys(given: unknown, kept: unknown, place: string): string[] {
  if (given === kept) return [];
  if (Array.isArray(given) && Array.isArray(kept)) {
    return given.flatMap((item, index) => strippedKeys(item, kept[index], `${place}[]`));
  }
  if (!isJsonObject(given) || !isJsonObject(kept)) return [];
  return Object.keys(given).flatMap((key) => {
    const inner = place ? `${place}.${key}` : key;
    return Object.hasOwn(kept, key) ? strippedKeys(given[key], kept[key], inner) : inner;
  });
}
