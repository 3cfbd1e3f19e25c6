import { parseExact, stringifyExact } from "../base/json/exact.ts";
import { isEqual, listOr, objectOr, valueAt } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { ToolCollector } from "../formats/catalog/collector.ts";
import { findTools } from "../formats/catalog/find-tools.ts";
import { atLine } from "../formats/failure.ts";
import { describeSkipped } from "../formats/read-import.ts";
import type { Path } from "../formats/syntax/document.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { unpacked } from "./keys.ts";
import type { LogNotes } from "./log.ts";

type Tools = readonly WorkspaceTool[] | undefined;
type Known = { given: unknown; outline: number; definitions: unknown; size: number; tools: Tools };

const MOST_KNOWN = { lists: 256, size: 8_000_000 };
/** Tools that a provider defines and the agent runs, and that are called by their type. */
const NAMELESS = /^(?:local_shell|shell|apply_patch)$/;

/** Reads the tool definitions of one log. It repeats them on every line, so equal ones are read once. */
export class ToolLists {
  /** The one that was used last comes first. */
  private readonly known: Known[] = [];
  /** The tools of each entry, by its text. An agent's lists differ in a few entries, and share the rest. */
  private readonly byEntry = new Map<string, WorkspaceTool[]>();
  private size = 0;

  /** With `isThorough`, it also tells of what it changed or left out of a definition. */
  constructor(
    private readonly notes: Pick<LogNotes, "warn">,
    private readonly isThorough = false,
  ) {}

  /** Takes a list in any dialect, or its JSON text. Equal definitions give the same list, not a copy. */
  read(definitions: unknown, line: number | ((value: unknown) => number) = 1): Tools {
    if (definitions == null) return undefined;
    const outline = outlineOf(definitions);
    const isSame = (each: Known) => each.given === definitions || isEqual(each.definitions, definitions);
    const at = this.known.findIndex((each) => each.outline === outline && isSame(each));
    const known =
      this.known[at] ?? this.readNew(definitions, outline, typeof line === "number" ? () => line : line);
    known.given = definitions;
    if (at > 0) this.known.splice(at, 1);
    if (at !== 0) this.known.unshift(known);
    while (this.known.length > MOST_KNOWN.lists || (this.size > MOST_KNOWN.size && this.known.length > 1)) {
      this.size -= this.known.pop()?.size ?? 0;
      this.byEntry.clear();
    }
    return known.tools;
  }

  private readNew(given: unknown, outline: number, lineOf: (value: unknown) => number): Known {
    // Reading changes the definitions in place.
    const text = stringifyExact(given);
    const definitions = typeof given === "string" ? given : parseExact(text);
    const value = unpacked(given);
    const entries = listOr(value).map((entry) => ({ entry, text: stringifyExact(entry) }));
    const unread = entries.filter((each) => !this.byEntry.has(each.text));
    const found = this.readEntries(Array.isArray(value) ? unread.map(({ entry }) => entry) : value, lineOf);

    const byName = new Map<string, WorkspaceTool>();
    for (const { entry, text } of entries) {
      // The model may call a tool whose schema we lack, as with one that takes free text. Its name is still right.
      const own = this.byEntry.get(text) ?? callableNames(entry).map((name) => found.get(name) ?? { name });
      if (own.length > 0 && !own.some(({ name }) => byName.has(name))) this.byEntry.set(text, own);
      for (const tool of own) if (!byName.has(tool.name)) byName.set(tool.name, tool);
    }
    for (const [name, tool] of found) if (!byName.has(name)) byName.set(name, tool);
    this.size += text.length;
    const tools = byName.size > 0 ? [...byName.values()].slice(0, LIMITS.tools) : undefined;
    return { given, outline, definitions, size: text.length, tools };
  }

  private readEntries(tools: unknown, lineOf: (value: unknown) => number): Map<string, WorkspaceTool> {
    const found = new ToolCollector();
    const lineAt = (path: Path) => lineOf(valueAt({ tools }, path.map(String)));
    if (tools && typeof tools === "object" && Object.keys(tools).length > 0)
      findTools({ value: { tools }, lineOf: lineAt }, found);
    const byName = new Map(found.tools.map((tool) => [tool.name, tool]));
    const callable = new Set(listOr(tools).flatMap(callableNames));
    for (const skipped of found.skipped) {
      const { name = "", line, reason } = skipped;
      if (!callable.has(name) || byName.has(name)) this.notes.warn(describeSkipped(skipped));
      else this.notes.warn(atLine(line, `Calls of '${name}' are checked by name only. ${reason}`));
    }
    if (this.isThorough) for (const warning of found.warnings()) this.notes.warn(warning);
    return byName;
  }
}

function callableNames(entry: unknown): string[] {
  const { type, tools, functionDeclarations, function_declarations } = objectOr(entry);
  const inner = tools ?? functionDeclarations ?? function_declarations;
  if (Array.isArray(inner)) return inner.flatMap(callableNames);
  const name = definitionIn(entry).name ?? (typeof type === "string" && NAMELESS.test(type) ? type : "");
  return typeof name === "string" && name.trim() && name.length <= LIMITS.toolNameLength ? [name.trim()] : [];
}

function definitionIn(entry: unknown) {
  const outer = objectOr(entry);
  return objectOr(outer.function ?? outer.custom ?? outer.toolSpec ?? outer);
}

/** A number that is quick to get, and differs for most lists that do. */
function outlineOf(definitions: unknown): number {
  if (typeof definitions === "string") return definitions.length;
  let outline = 0;
  for (const entry of listOr(definitions)) {
    const { name, description } = definitionIn(entry);
    outline = (outline * 31 + lengthOf(name) * 1009 + lengthOf(description)) | 0;
  }
  return outline;
}

const lengthOf = (text: unknown): number => (typeof text === "string" ? text.length : 0);
