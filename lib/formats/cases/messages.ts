import { groupBy } from "../../base/collections.ts";
import { ExactNumber } from "../../base/json/numbers.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { nameList } from "../../base/name-list.ts";
import { formatCount, plural, squash } from "../../base/text.ts";
import type { Case } from "../../workspace/cases.ts";
import { messageCase } from "../../workspace/message-cases.ts";
import type { IntentTest } from "../../workspace/schema.ts";
import { withoutBackticks } from "../cells.ts";
import { decode } from "../decode.ts";
import { type Failure, failure } from "../failure.ts";
import { type Document, readDocuments } from "../read-document.ts";
import { columnsIn, readTable } from "../read-table.ts";
import { isWorkspaceFile, readWorkspaceFile } from "../workspace-file.ts";
import { csvFile } from "../write-csv.ts";
import { type CaseEntry, type CaseImport, ignoredFields, toImport } from "./entries.ts";
import { isRegressionFile, readRegressionFile } from "./regression-file.ts";

const COLUMNS = {
  message: {
    headings: [
      "message",
      "user message",
      "text",
      "utterance",
      "query",
      "question",
      "prompt",
      "sentence",
      "input",
    ],
    required: true,
  },
  intent: {
    headings: [
      "expected intent",
      "expected",
      "intent",
      "intent name",
      "label text",
      "label",
      "category",
      "rule",
    ],
    required: true,
  },
};

/** The keys under which an object may hold the list of messages. */
const LISTS = ["intentTests", "messages", "utterances", "data"];

/** What files call "no intent", without case and separators. A rule of such a name keeps it. */
const NO_INTENT = new Set(["none", "null", "nointent", "nomatch", "na", "oos", "outofscope"]);

type Fields = Partial<Record<keyof typeof COLUMNS, unknown>>;

/**
 * Reads labelled messages from a table, JSON, JSON Lines or YAML, or takes those of a workspace or regression
 * file. A label that differs from one of `ruleNames` only in case and separators is that rule.
 */
export function readMessages(input: string | Uint8Array, ruleNames: readonly string[]): CaseImport | Failure {
  const decoded = decode(input);
  if (!decoded.ok) return decoded;
  const { text } = decoded;
  const startsAsJson = /^\s*[[{]/.test(text);
  if (!startsAsJson && columnsIn(text, COLUMNS).length > 0) {
    const table = readTable(text, COLUMNS);
    if (!table.ok) return table;
    const entries = table.rows.map(({ line, cells }) => ({ fields: cells, line: () => line }));
    return messagesFrom(entries, table.warnings, ruleNames);
  }
  const parsed = readDocuments(text);
  if (parsed.ok && parsed.documents.some(({ value }) => typeof value === "object"))
    return fromOwnFile(parsed.documents) ?? fromDocuments(parsed.documents, parsed.warnings, ruleNames);
  const looksLikeTable = !startsAsJson && /^.*[,;\t]/.test(text);
  return parsed.ok || looksLikeTable
    ? failure("No header row was found. Start with one such as `message,intent`.")
    : parsed;
}

/** "No intent" is in brackets, since a rule may be named `none`. */
export function exportMessagesCsv(tests: readonly IntentTest[]): string {
  return csvFile([
    ["message", "intent"],
    ...tests.map(({ message, intent }) => [message, intent ?? "(none)"]),
  ]);
}

/** The saved messages of a workspace or regression file, or nothing for any other file. */
function fromOwnFile([first, second]: readonly Document[]): CaseImport | Failure | undefined {
  if (!first || second) return undefined;
  const { value, lineOf } = first;
  let read: ReturnType<typeof readRegressionFile>;
  if (isRegressionFile(value)) read = readRegressionFile(value, lineOf);
  else if (isWorkspaceFile(value)) {
    const file = readWorkspaceFile(value, lineOf);
    read = file.ok ? { ok: true, regression: { ...file.workspace, cases: [], catalogs: {} } } : file;
  } else return undefined;
  if (!read.ok) return read;
  const cases = read.regression.intentTests.map(messageCase);
  return cases.length > 0
    ? { ...read, cases, skipped: [], warnings: [] }
    : failure("This file has no saved messages.", lineOf([]));
}

function fromDocuments(documents: readonly Document[], warnings: string[], ruleNames: readonly string[]) {
  const ignored = new Set<string>();
  const entries = documents.flatMap(({ value, lineOf }) =>
    itemsIn(value, ignored).map(({ item, path }) => ({
      fields: fieldsOf(item, ignored),
      line: () => lineOf(path),
    })),
  );
  if (entries.length === 0 && ignored.size > 0)
    return failure(`No list of messages was found among ${nameList([...ignored], 6)}.`);
  return messagesFrom(entries, [...warnings, ...ignoredFields(ignored)], ruleNames);
}

/** A document is one message, a list of them, an object that holds the list, or texts listed under their intents. */
function itemsIn(value: unknown, ignored: Set<string>): { item: unknown; path: (string | number)[] }[] {
  if (Array.isArray(value) && !isPair(value)) return value.map((item, index) => ({ item, path: [index] }));
  if (!isJsonObject(value) || typeof value[keyFor(value, "message") ?? ""] === "string")
    return [{ item: value, path: [] }];
  const listKey = LISTS.find((key) => Array.isArray(value[key]));
  return Object.entries(value).flatMap(([key, list]) => {
    if (!Array.isArray(list) || key !== (listKey ?? key)) {
      ignored.add(key);
      return [];
    }
    return list.map((item, index) => ({
      item: !listKey && typeof item === "string" ? [item, key] : item,
      path: [key, index],
    }));
  });
}

function messagesFrom(
  entries: readonly CaseEntry<Fields>[],
  warnings: string[],
  ruleNames: readonly string[],
) {
  if (entries.length > LIMITS.savedMessages) {
    const most = formatCount(LIMITS.savedMessages);
    return failure(`This holds ${plural(entries.length, "message")}. At most ${most} are allowed.`);
  }
  const intentFor = labelReader(ruleNames);
  return toImport(entries, warnings, (fields) => caseFrom(fields, intentFor));
}

function isPair(value: unknown): value is [string, unknown] {
  return Array.isArray(value) && value.length === 2 && typeof value[0] === "string";
}

function keyFor(entry: JsonObject, field: keyof Fields): string | undefined {
  const keys = new Map(Object.keys(entry).map((key) => [squash(key), key]));
  return COLUMNS[field].headings.map((heading) => keys.get(squash(heading))).find(Boolean);
}

function fieldsOf(entry: unknown, ignored: Set<string>): Fields {
  if (isPair(entry)) return { message: entry[0], intent: entry[1] };
  if (!isJsonObject(entry)) return { message: entry };
  const [message, intent] = [keyFor(entry, "message"), keyFor(entry, "intent")];
  for (const key of Object.keys(entry)) if (![message, intent, "id"].includes(key)) ignored.add(key);
  return { message: message && entry[message], intent: intent && entry[intent] };
}

/** Gives the rule that a label stands for, `null` for none, or the label itself if there is no such rule. */
function labelReader(ruleNames: readonly string[]): (label: string) => string | null {
  const exact = new Set(ruleNames);
  const byLetters = groupBy(ruleNames, squash);
  return (label) => {
    if (exact.has(label)) return label;
    if (/^(?:\(none\)|[-–—])$/.test(label)) return null;
    const [sole, second] = byLetters.get(squash(label)) ?? [];
    if (sole !== undefined && second === undefined) return sole;
    return NO_INTENT.has(squash(label)) ? null : label;
  };
}

/** A case, or the reason why the fields make none. An empty cell is not taken for "no intent": it may be unlabelled. */
function caseFrom(fields: Fields, intentFor: ReturnType<typeof labelReader>): Case | string {
  const [message, label] = [fields.message, fields.intent].map((value) =>
    typeof value === "number" || value instanceof ExactNumber ? String(value) : value,
  );
  if (typeof message !== "string" || message.trim() === "") return "It has no `message`.";
  if (message.length > LIMITS.savedMessageLength)
    return `A message may have at most ${formatCount(LIMITS.savedMessageLength)} characters.`;
  if (label === null) return messageCase({ message, intent: null });
  if (typeof label !== "string" || label.trim() === "")
    return "Its `intent` must be one rule's name, or `none` if no rule should match.";
  return messageCase({ message, intent: intentFor(withoutBackticks(label.trim())) });
}
