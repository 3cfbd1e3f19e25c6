import { asText, isJsonObject, type JsonObject } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { compilePattern } from "../base/pattern.ts";
import { clip, formatCount, squash } from "../base/text.ts";
import { withoutBackticks } from "./cells.ts";
import { decode } from "./decode.ts";
import { atLine, catchFailure, type Failure, orThrow, refuse } from "./failure.ts";
import { type Document, readDocuments } from "./read-document.ts";
import { columnsIn, readTable } from "./read-table.ts";
import type { Path } from "./syntax/document.ts";

/** An intent with its tools. A plain mapping has no keywords, patterns or examples. */
export type MappedIntent = {
  name: string;
  tools: string[];
  keywords: string[];
  patterns: string[];
  examples?: string[];
  onViolation?: "abort" | "retry";
  line: number;
};

type IntentMapping = { ok: true; intents: MappedIntent[]; warnings: string[] };

/** What each field may be called, as a table's column or as an object's key. */
const FIELDS = {
  name: { headings: ["intent", "intents", "intent name", "name", "rule", "category"], required: true },
  tools: {
    headings: ["allowed tools", "tools", "tool", "allowed tool", "tool names", "allowed"],
    required: true,
  },
  keywords: { headings: ["keywords", "keyword"] },
  patterns: { headings: ["patterns", "pattern"] },
  examples: { headings: ["examples", "example", "example messages", "utterances"] },
  onViolation: { headings: ["on violation"] },
};

type Fields = Partial<Record<keyof typeof FIELDS, unknown>>;
type ListField = "tools" | "keywords" | "patterns" | "examples";
type Entry = { fields: Fields; line: number };
type Entries = { entries: Entry[]; warnings: string[] };
type Excerpt = { text: string; linesAbove: number };

const EXAMPLE = 'such as {"search": ["web_search"]}, or a table with the columns Intent and Allowed tools';

/** Reads a mapping of intents to tools: JSON, YAML, a Python or JavaScript literal, a Markdown table or CSV. */
export function readIntentMapping(input: string | Uint8Array): IntentMapping | Failure {
  return catchFailure(() => read(orThrow(decode(input)).text));
}

function read(text: string): IntentMapping {
  const { entries, warnings } = fromTable(text) ?? fromDocuments(text);
  if (entries.length === 0) refuse(`There is no intent in this. Give a mapping ${EXAMPLE}.`);
  const byName = new Map<string, [MappedIntent, ...MappedIntent[]]>();
  for (const intent of entries.map(intentOf)) {
    const { name, line } = intent;
    const earlier = byName.get(name);
    if (earlier) {
      warnings.push(atLine(line, `${quoted(name)} is also on line ${earlier[0].line}. The two were joined.`));
      earlier.push(intent);
    } else byName.set(name, [intent]);
    if (byName.size > LIMITS.rules) refuse(`At most ${formatCount(LIMITS.rules)} rules are allowed.`, line);
  }
  return { ok: true, intents: [...byName.values()].map(joined), warnings };
}

function quoted(text: string): string {
  return `'${clip(text, 40)}'`;
}

function fromTable(text: string): Entries | undefined {
  const tables = markdownTablesIn(text).filter((table) => columnsIn(table.text, FIELDS).length > 0);
  if (tables.length === 0 && columnsIn(text, FIELDS).length === 0) return undefined;
  const parsed = (tables.length > 0 ? tables : [{ text, linesAbove: 0 }]).map((table) =>
    orThrow(readTable(table.text, FIELDS, table.linesAbove)),
  );
  const entries = parsed
    .flatMap(({ rows }) => rows)
    .map(({ line, cells }) => {
      const [name, tools, keywords] = [cells.name, cells.tools, cells.keywords].map(withoutMarkup);
      const patterns = withoutBackticks(cells.patterns);
      return {
        line,
        fields: { ...cells, name, tools: /^[-–—]$/.test(tools ?? "") ? "" : tools, keywords, patterns },
      };
    });
  return { entries, warnings: parsed.flatMap(({ warnings }) => warnings) };
}

/** Cuts each pipe table out of the prose around it. */
function markdownTablesIn(text: string): Excerpt[] {
  const tables: Excerpt[] = [];
  const lines = text.split("\n");
  for (let at = 1; at < lines.length && tables.length < LIMITS.rules; at++) {
    if (!/^[\s:|-]+$/.test(lines[at] ?? "") || !lines[at]?.includes("|")) continue;
    const start = at - 1;
    while (lines[at]?.includes("|")) at++;
    tables.push({ text: lines.slice(start, at).join("\n"), linesAbove: start });
  }
  return tables;
}

/** A cell's text without Markdown's code spans, bold type and escapes. Spans side by side are a list. */
function withoutMarkup(cell: string): string {
  return cell
    .replace(/<br ?\/?>|`\s+(?:and |or )?`/gi, ",")
    .replace(/`|\\(?=[_*])/g, "")
    .replace(/\*\*([^*]+)\*\*/g, "$1");
}

function fromDocuments(text: string): Entries {
  const { documents, warnings } = orThrow(readDocuments(text));
  // Source code may assign other things too, such as the keywords of each intent.
  const named = documents.filter(({ name }) => /intent.*tool|tool.*intent/i.test(name ?? ""));
  const found: Entries = { entries: [], warnings: [...warnings] };
  for (const document of documents) {
    if (named.length === 0 || named.includes(document)) collect(document, document.value, [], found);
    else found.warnings.push(atLine(document.lineOf([]), `Ignored ${document.name ?? "a value"}.`));
  }
  return found;
}

function collect(document: Document, value: unknown, path: Path, found: Entries): void {
  const line = document.lineOf(path);
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) collect(document, item, [...path, index], found);
    return;
  }
  if (!isJsonObject(value)) refuse(`Expected a mapping of intents to tools, ${EXAMPLE}.`, line);

  const wrapper = Object.keys(value).find((key) => wrapsIntents(key, value[key]));
  if (wrapper !== undefined) {
    const others = Object.keys(value).filter((key) => key !== wrapper);
    if (others.length > 0)
      found.warnings.push(
        atLine(line, `Read only ${quoted(wrapper)}, not ${others.map(quoted).join(", ")}.`),
      );
    collect(document, value[wrapper], [...path, wrapper], found);
  } else if (typeof fieldIn(value, "name") === "string" && fieldIn(value, "tools") !== undefined) {
    found.entries.push({ line, fields: fieldsOf(value, line, found) });
  } else {
    const entries = Object.entries(value).map(([name, each]) => {
      const at = document.lineOf([...path, name]);
      return {
        line: at,
        fields: { ...(isJsonObject(each) ? fieldsOf(each, at, found) : { tools: each }), name },
      };
    });
    // JavaScript puts numeric keys first, so the rules are sorted back into the order of the file.
    for (const entry of entries.sort((first, second) => first.line - second.line)) found.entries.push(entry);
  }
}

function wrapsIntents(key: string, value: unknown): boolean {
  const holdsMore = isJsonObject(value)
    ? fieldIn(value, "tools") === undefined
    : Array.isArray(value) && value.some(isJsonObject);
  return holdsMore && /intent|rules|mapping/i.test(key);
}

function fieldFor(key: string): keyof Fields | undefined {
  const fields = Object.keys(FIELDS) as (keyof Fields)[];
  return fields.find((field) => FIELDS[field].headings.some((heading) => squash(heading) === squash(key)));
}

function fieldIn(object: JsonObject, field: keyof Fields): unknown {
  return Object.entries(object).find(([key]) => fieldFor(key) === field)?.[1];
}

function fieldsOf(object: JsonObject, line: number, { warnings }: Entries): Fields {
  const fields: Fields = {};
  for (const [key, value] of Object.entries(object)) {
    const field = fieldFor(key);
    if (field && !(field in fields)) fields[field] = value;
    else warnings.push(atLine(line, `Ignored the key ${quoted(key)}.`));
  }
  return fields;
}

function intentOf({ fields, line }: Entry): MappedIntent {
  const name = asText(fields.name).trim();
  if (name === "") refuse("This intent has no name.", line);
  if (fields.tools === undefined)
    refuse(`${quoted(name)} has no list of tools. Give a mapping ${EXAMPLE}.`, line);

  const listOf = (field: ListField): string[] => {
    const value = fields[field] ?? [];
    const items = typeof value === "string" ? SPLITTERS[field](value) : value;
    if (!Array.isArray(items) || !items.every((item) => typeof item === "string")) {
      refuse(
        `The ${field} of ${quoted(name)} must be a list of strings, not ${clip(JSON.stringify(value), 40)}.`,
        line,
      );
    }
    return [...new Set(items.map((item) => (field === "patterns" ? item : item.trim())).filter(Boolean))];
  };
  const [tools, keywords, patterns] = [listOf("tools"), listOf("keywords"), listOf("patterns")];

  const long = [name, ...tools].find((each) => each.length > LIMITS.toolNameLength);
  if (long) refuse(`${quoted(long)} is too long for a name.`, line);
  const examples = listOf("examples");
  const wordy = examples.find((each) => each.length > LIMITS.exampleLength);
  if (wordy) refuse(`${quoted(wordy)} is too long for an example.`, line);
  for (const pattern of patterns.map(compilePattern)) if (!pattern.ok) refuse(`${pattern.error}.`, line);

  const onViolation = asText(fields.onViolation ?? "").toLowerCase();
  const intent = { name, tools, keywords, patterns, ...(examples.length > 0 && { examples }), line };
  if (onViolation === "") return intent;
  if (onViolation !== "abort" && onViolation !== "retry") {
    refuse(`${quoted(name)} must either abort or retry on a violation, not ${quoted(onViolation)}.`, line);
  }
  return { ...intent, onViolation };
}

/** How a string is read as a list. A pattern or a message may have commas of its own. */
const SPLITTERS: Record<ListField, (text: string) => string[]> = {
  tools: splitList,
  keywords: splitList,
  patterns: (text) => [text],
  examples: (text) => text.split(/\n|<br ?\/?>|;/i),
};

/** Names in one string, as in `a, b` or in a spreadsheet's `['a', 'b']`. */
function splitList(text: string): string[] {
  return text
    .replace(/^\[(.*)\]$/s, "$1")
    .split(/[,;\n]/)
    .map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2"));
}

/** One intent from all the entries of its name. The first `onViolation` that is stated holds. */
function joined(all: [MappedIntent, ...MappedIntent[]]): MappedIntent {
  const union = (field: ListField) => [...new Set(all.flatMap((each) => each[field] ?? []))];
  const lists = { tools: union("tools"), keywords: union("keywords"), patterns: union("patterns") };
  const examples = union("examples");
  if (examples.length > LIMITS.examplesPerIntent)
    refuse(`${quoted(all[0].name)} has more than ${LIMITS.examplesPerIntent} examples.`, all[0].line);
  return {
    ...all.find(({ onViolation }) => onViolation),
    ...all[0],
    ...lists,
    ...(examples.length > 0 && { examples }),
  };
}
