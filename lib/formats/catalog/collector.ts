import type * as z from "zod";
import { describeProblems } from "../../base/describe-problems.ts";
import { findExcess } from "../../base/json/measure.ts";
import { asText, type JsonObject, valueAt } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { nameList } from "../../base/name-list.ts";
import { clip, formatCount } from "../../base/text.ts";
import { type WorkspaceTool, workspaceToolSchema } from "../../workspace/schema.ts";
import { atLine, refuse } from "../failure.ts";
import type { Format } from "../formats.ts";
import type { skippedSchema } from "../schema.ts";
import { readParameters } from "./parameters.ts";
import type { SchemaDialect } from "./standardize.ts";

/** Finding a line means parsing again, so it is put off until a message needs it. */
export type GetLine = () => number;

export type Skipped = z.infer<typeof skippedSchema>;

/** A tool as a file gives it, under our field names but not yet checked. */
type Candidate = { format: Format; dialect?: SchemaDialect; fields: JsonObject; getLine: GetLine };

const MOST_WARNINGS = 200;

/** Gathers the tools of one import, with all that was skipped, changed or left out on the way. */
export class ToolCollector {
  readonly tools: WorkspaceTool[] = [];
  readonly skipped: Skipped[] = [];
  readonly formats = new Set<Format>();
  private readonly notes = new Set<string>();
  private readonly unusedFields = new Set<string>();
  private readonly firstLines = new Map<string, GetLine>();
  private size = 0;

  add(candidate: Candidate): void {
    const { fields, getLine } = candidate;
    const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
    const name = typeof given.name === "string" ? given.name.trim() || undefined : undefined;
    const refusal = this.addOrExplain(name, { ...candidate, fields: given });
    if (refusal) this.skip(name, getLine, refusal);
  }

  /** Refuses a list that names too many tools, before seconds are spent on their schemas. */
  checkCount(entries: readonly unknown[], getLine: GetLine): void {
    if (entries.length <= LIMITS.tools) return;
    const names = entries.map((entry) => valueAt(entry, ["name"]) ?? valueAt(entry, ["function", "name"]));
    const count = new Set(names.filter((name) => typeof name === "string")).size;
    if (count > LIMITS.tools) this.checkRoom(getLine, count);
  }

  /** Adds a tool, or gives the reason to skip it. */
  private addOrExplain(
    name: string | undefined,
    { format, dialect, fields, getLine }: Candidate,
  ): string | undefined {
    if (name === undefined)
      return asText(fields.name ?? "").trim() ? "Its name is not text." : "It has no name.";
    const first = this.firstLines.get(name);
    if (first) return `The name is repeated. The first, on line ${first()}, is kept.`;
    const { parameters: rawParameters, ...rest } = fields;
    const parsed = workspaceToolSchema.safeParse({ ...rest, name });
    if (!parsed.success) return `${describeProblems(parsed.error)}.`;
    this.countSize(fields, getLine);
    const read = readParameters(rawParameters, dialect);
    if (!read.ok) return read.error;

    for (const note of read.notes) this.warnAbout(name, getLine, note);
    this.firstLines.set(name, getLine);
    this.formats.add(format);
    this.tools.push(read.parameters ? { ...parsed.data, parameters: read.parameters } : parsed.data);
    return undefined;
  }

  skip(name: string | undefined, getLine: GetLine, reason: string): void {
    this.skipped.push({ name: name && clip(name, 200), line: getLine(), reason });
    this.checkRoom(getLine);
  }

  /** A list is not spread into arguments, since a long one would overflow the stack. */
  warn(warnings: string | readonly string[]): void {
    for (const warning of [warnings].flat()) this.notes.add(warning);
  }

  warnAbout(name: string, getLine: GetLine, message: string): void {
    this.notes.add(atLine(getLine(), `${clip(name, 80)}: ${message}`));
  }

  /** Records fields that Toolgate does not use, such as `outputSchema`, for one warning at the end. */
  leaveOut(fields: JsonObject): void {
    for (const key of Object.keys(fields))
      if (fields[key] != null && fields[key] !== false) this.unusedFields.add(key);
  }

  warnings(): string[] {
    const warnings = [...this.notes].slice(0, MOST_WARNINGS);
    if (this.notes.size > MOST_WARNINGS)
      warnings.push(`And ${this.notes.size - MOST_WARNINGS} more warnings.`);
    if (this.unusedFields.size === 0) return warnings;
    return [
      ...warnings,
      `Left out fields that Toolgate does not use: ${nameList([...this.unusedFields].sort(), 12)}.`,
    ];
  }

  /** Tools that share a schema by reference each get a copy, so a small file can make a large catalog. */
  private countSize(fields: JsonObject, getLine: GetLine): void {
    this.checkRoom(getLine, 1);
    const isTooLarge = findExcess(fields, LIMITS.requestBytes, Number.POSITIVE_INFINITY) === "too-large";
    this.size += isTooLarge ? Number.POSITIVE_INFINITY : JSON.stringify(fields).length;
    if (this.size > LIMITS.requestBytes)
      refuse(
        "With the schemas that they refer to, the tools come to more than 20 MB. Import fewer.",
        getLine(),
      );
  }

  private checkRoom(getLine: GetLine, more = 0): void {
    if (this.tools.length + more <= LIMITS.tools && this.skipped.length <= LIMITS.tools) return;
    const what = this.skipped.length > LIMITS.tools ? "entries that cannot be imported" : "tools";
    refuse(`There are more than ${formatCount(LIMITS.tools)} ${what}.`, getLine());
  }
}
