import { LIMITS } from "../../base/limits.ts";

export type Path = readonly (string | number)[];

export type Document = {
  value: unknown;
  /** The variable that the value was assigned to, as in `TOOLS = [...]`. */
  name?: string;
  /** The line of a place in the value, or of the nearest place above it. `[]` is the value itself. */
  lineOf(path: Path): number;
};

export type Documents = {
  ok: true;
  /** `code` is a literal in Python or JavaScript. */
  syntax: "json" | "json-lines" | "code" | "yaml";
  documents: Document[];
  warnings: string[];
};

/** Leaves room for the envelope around a schema that is nested to the limit. */
export const MOST_DEPTH = LIMITS.nesting + 8;

export const TOO_DEEP = `This is nested more than ${LIMITS.nesting} levels deep.`;
