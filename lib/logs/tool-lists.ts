import { isJsonObject, type JsonObject, parseJson } from "../base/json/value.ts";
import { ToolCollector } from "../formats/catalog/collector.ts";
import { findTools } from "../formats/catalog/find-tools.ts";
import { describeSkipped } from "../formats/read-import.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import type { LogNotes } from "./log.ts";

type Known = { definitions: unknown; tools: readonly WorkspaceTool[] | undefined };

const MOST_KNOWN = 64;

/** Reads the tool definitions of one file. A log repeats them on every line, so equal ones are read once. */
export class ToolLists {
  /** The one that was used last comes first. */
  private readonly known: Known[] = [];

  constructor(private readonly notes: Pick<LogNotes, "warn">) {}

  /** Takes a list in any dialect, or its JSON text. Equal definitions give the same list, not a copy. */
  read(definitions: unknown, line = 1): readonly WorkspaceTool[] | undefined {
    if (definitions == null) return undefined;
    const at = this.known.findIndex((each) => isEqual(each.definitions, definitions));
    const known = at < 0 ? this.readNew(definitions, line) : (this.known.splice(at, 1)[0] as Known);
    if (this.known.unshift(known) > MOST_KNOWN) this.known.pop();
    return known.tools;
  }

  private readNew(definitions: unknown, line: number): Known {
    const tools = typeof definitions === "string" ? parseJson(definitions) : structuredClone(definitions);
    const found = new ToolCollector();
    findTools({ value: { tools }, lineOf: () => line }, found);
    for (const skipped of found.skipped) this.notes.warn(describeSkipped(skipped));
    return { definitions, tools: found.tools.length > 0 ? found.tools : undefined };
  }
}

function isEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one))
    return (
      Array.isArray(other) &&
      one.length === other.length &&
      one.every((item, index) => isEqual(item, other[index]))
    );
  if (!isJsonObject(one) || !isJsonObject(other)) return one instanceof String && `${one}` === `${other}`;
  let count = 0;
  for (const key in one) {
    if (!isEqual(one[key], (other as JsonObject)[key])) return false;
    count++;
  }
  for (const _ in other) count--;
  return count === 0;
}
