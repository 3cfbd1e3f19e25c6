import { FormatError, failure, orThrow } from "../formats/failure.ts";
import { FORMAT_LABELS, type Format } from "../formats/formats.ts";
import { describeSkipped, readImport } from "../formats/read-import.ts";
import type { Workspace, WorkspaceTool } from "../workspace/schema.ts";

export { type CatalogExport, exportCatalog } from "../formats/export-catalog.ts";
export { FormatError } from "../formats/failure.ts";
export { EXPORT_FORMATS, type ExportFormat, type Format } from "../formats/formats.ts";
export { exportWorkspace } from "../formats/workspace-file.ts";
export type { Workspace, WorkspaceTool } from "../workspace/schema.ts";

export type ImportedCatalog = { format: Format; tools: WorkspaceTool[]; warnings: string[] };

/**
 * Reads tools from text or a file's bytes, and detects the format. Whatever is skipped or changed is in
 * `warnings`. It fetches nothing, and rejects with a `FormatError` that gives the cause and the line.
 */
export async function importCatalog(input: string | Uint8Array): Promise<ImportedCatalog> {
  const { format, tools, skipped, warnings } = orThrow(readImport(input));
  return { format, tools, warnings: [...skipped.map(describeSkipped), ...warnings] };
}

/** Reads what `exportWorkspace` wrote. */
export async function importWorkspace(
  input: string | Uint8Array,
): Promise<{ workspace: Workspace; warnings: string[] }> {
  const { format, workspace, warnings } = orThrow(readImport(input));
  if (workspace) return { workspace, warnings };
  throw new FormatError(
    failure(`This is not a workspace file. It holds only tools (${FORMAT_LABELS[format]}).`),
  );
}
