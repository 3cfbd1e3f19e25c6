import { LIMITS } from "../../base/limits.ts";

export type Path = readonly (string | number)[];

export type Document = {
  value: unknown;
  /** The variable that the value was assigned to, as in `TOOLS = [...]`. */
  name?: string;
  /** The line of a path such as `["tools", 2]`, or of its nearest parent that exists. `[]` is the value itself. */
  lineOf(path: Path): number;
};

export type Documents = {
  ok: true;
  /** `code` is a literal in Python or JavaScript. */
  syntax: "json" | "json-lines" | "code" | "yaml";
  documents: Document[];
  warnings: string[];
};

/** A schema may be nested to the limit, and the request or list that holds it adds a few levels. */
export const MOST_DEPTH = LIMITS.nesting + 8;

export const TOO_DEEP = `This is nested more than ${LIMITS.nesting} levels deep.`;
