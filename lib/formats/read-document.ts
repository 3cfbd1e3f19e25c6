import { atLine, type Failure, failure } from "./failure.ts";
import type { Documents } from "./syntax/document.ts";
import { type Fence, fencesIn } from "./syntax/fences.ts";
import { holdsLiterals, readLiterals } from "./syntax/literals.ts";
import { readYaml } from "./syntax/yaml.ts";

export type { Document } from "./syntax/document.ts";

const DATA_LANGUAGES = /^(?:|json[5cl]?|ndjson|ya?ml|py(?:thon)?3?|[jt]sx?|(?:java|type)script|te?xt)$/;

/**
 * Reads the values in decoded text: JSON (with comments and trailing commas), JSON Lines, YAML, or a Python
 * or JavaScript literal with or without `NAME = `. Any of them may stand in Markdown code blocks.
 */
export function readDocuments(text: string): Documents | Failure {
  const fences = fencesIn(text);
  const read = fences.length > 0 ? readFenced(fences) : readBare(text);
  return read.ok && read.documents.length === 0
    ? failure("There is nothing to read: the text is empty.")
    : read;
}

function readBare(raw: string): Documents | Failure {
  const text = withToolsAssigned(withoutEventStream(raw));
  if (!holdsLiterals(text)) return readYaml(text);
  const literals = readLiterals(text);
  // `{a: [b]}` is YAML. Text with quotes is not tried as YAML, which would misread broken JSON.
  if (literals.ok || /["'`“”‘’]/.test(text) || !/^\s*[[{]/.test(text)) return literals;
  const yaml = readYaml(text);
  return yaml.ok ? yaml : literals;
}

/** What `curl` prints of a reply that came as server-sent events, reduced to its data. */
function withoutEventStream(text: string): string {
  if (!/^\s*(?:(?:event|id): .*\n){1,2}data: ?\{|^\s*data: ?\{"(?:jsonrpc|result|id)"/.test(text))
    return text;
  return text.replace(/^(?:(?:event|id|retry)?:.*|data:)/gm, "");
}

/** Unindents the `tools=[...]` of a pasted SDK call, to read it as an assignment. A code sample in YAML is left alone. */
function withToolsAssigned(text: string): string {
  const firstLine = /^[^\s#].*/m.exec(text)?.[0] ?? "";
  const isCode = /^(?:import |from )|^[\w. =]+\($/.test(firstLine);
  return isCode ? text.replace(/^[ \t]+(?=tools ?= ?\[)/gm, "") : text;
}

function readFenced(fences: readonly Fence[]): Documents | Failure {
  const all: Documents = { ok: true, syntax: "json", documents: [], warnings: [] };
  for (const { language, line, text } of fences) {
    if (!DATA_LANGUAGES.test(language)) {
      all.warnings.push(atLine(line, `Ignored a block of ${language}.`));
      continue;
    }
    const read = readBare(text);
    if (!read.ok) return read;
    all.syntax = read.syntax;
    all.documents = all.documents.concat(read.documents);
    all.warnings = all.warnings.concat(read.warnings);
  }
  return all.documents.length > 0
    ? all
    : failure("No code block holds JSON, YAML or a literal.", fences[0]?.line);
}
