import type * as z from "zod";
import { valueAt } from "../base/json/value.ts";
import { type Skipped, ToolCollector } from "./catalog/collector.ts";
import { findTools } from "./catalog/find-tools.ts";
import { restoreText } from "./catalog/restore-text.ts";
import { countColumns, readToolTable } from "./catalog/table.ts";
import { decode } from "./decode.ts";
import { atLine, catchFailure, type Failure, failure, orThrow } from "./failure.ts";
import { type Document, readDocuments } from "./read-document.ts";
import type { importSchema } from "./schema.ts";
import { isWorkspaceFile, readWorkspaceFile } from "./workspace-file.ts";
import { explainWrongInput } from "./wrong-input.ts";

export type Import = z.infer<typeof importSchema>;

/** Reads tools, or a whole workspace, from text or a file's bytes in any format that Toolgate knows. */
export function readImport(input: string | Uint8Array): Import | Failure {
  return catchFailure(() => read(input));
}

export function describeSkipped({ name, line, reason }: Skipped): string {
  return atLine(line, `Skipped ${name === undefined ? "an entry" : `'${name}'`}. ${reason}`);
}

function read(input: string | Uint8Array): Import | Failure {
  const { text } = orThrow(decode(input));
  const collector = new ToolCollector();

  // A header with several known columns makes it a table. With only `name`, JSON and YAML are tried first.
  const columns = /^\s*[[{]/.test(text) ? 0 : countColumns(text);
  const parsed = columns > 1 ? undefined : readDocuments(text);
  const isData = parsed?.ok && parsed.documents.some(({ value }) => typeof value === "object");
  if (!parsed || (columns === 1 && !isData)) {
    const fields = readToolTable(text, collector);
    return toImport(collector, { columns: fields });
  }

  const wrongInput = isData ? undefined : explainWrongInput(text);
  if (wrongInput) return wrongInput;

  const { documents, syntax, warnings: syntaxWarnings } = orThrow(parsed);
  collector.warn(syntaxWarnings);
  for (const document of documents) {
    if (!isWorkspaceFile(document.value)) findTools(unquoted(document), collector);
    else if (documents.length > 1) return failure("Import a workspace file by itself.", document.lineOf([]));
    else {
      if (syntax === "yaml") restoreText(document.value);
      const { workspace, warnings: unknown } = orThrow(readWorkspaceFile(document.value, document.lineOf));
      const all = [...collector.warnings(), ...unknown];
      return { ok: true, format: "workspace", tools: workspace.tools, skipped: [], warnings: all, workspace };
    }
  }
  const title = valueAt(documents[0]?.value, ["info", "title"]);
  return toImport(collector, { title: typeof title === "string" ? title : undefined });
}

/** Logs and debuggers show JSON as one quoted string. */
function unquoted(document: Document): Document {
  if (typeof document.value !== "string" || !/^\s*[[{]/.test(document.value)) return document;
  const inner = readDocuments(document.value);
  const value = inner.ok && inner.documents.length === 1 ? inner.documents[0]?.value : undefined;
  return value === undefined ? document : { value, lineOf: () => document.lineOf([]) };
}

function toImport(collector: ToolCollector, about: Pick<Import, "title" | "columns">): Import | Failure {
  const { tools, skipped, formats } = collector;
  if (tools.length === 0) {
    const [first] = skipped;
    if (!first) return failure("No tools were found: the list is empty.");
    const subject = first.name === undefined ? "" : `'${first.name}': `;
    return failure(`No tool could be imported. ${subject}${first.reason}`, first.line);
  }
  // A bare name and description fits every format.
  if (formats.size > 1) formats.delete("toolgate");
  const [format = "toolgate"] = formats.size > 1 ? ["mixed" as const] : formats;
  return { ok: true, format, tools, skipped, warnings: collector.warnings(), ...about };
}
