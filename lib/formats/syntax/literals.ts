import { type LooseFailure, type LooseValue, readLoose } from "../../base/json/loose.ts";
import { asText, pointerKeys } from "../../base/json/value.ts";
import { capitalize, clip } from "../../base/text.ts";
import { atLine, type Failure, failure } from "../failure.ts";
import { withJsonStrings } from "./code-strings.ts";
import { type Document, type Documents, MOST_DEPTH, TOO_DEEP } from "./document.ts";
import { lineFinder, type Member, pathLineFinder } from "./lines.ts";
import { keepSpellingsOf } from "./spellings.ts";

/** What stands before an assigned literal: `TOOLS = `, `export const tools: Tool[] = ` or `export default `. */
const ASSIGNMENT = String.raw`(?:export default |(?:export )?(?:const |let |var )?([\p{L}_$][\p{L}\p{N}_$.]*)(?: ?:[^=\n"']{1,80})? *= *)(?=[[{])`;
const ASSIGNMENT_HERE = new RegExp(ASSIGNMENT, "uy");
const ASSIGNMENT_BELOW = new RegExp(`^${ASSIGNMENT}`, "gmu");
/** What may stand between values: space, separators, comments and `as const`. */
const TRIVIA = /[\s,;]+|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|as const\b/y;
const MOST_DOCUMENTS = 200_000;

/** Whether the text starts with a bracket, or is code that assigns one to a name. */
export function holdsLiterals(text: string): boolean {
  const start = pastTrivia(text, 0);
  return opensAt(text, start) || nextAssignment(text, start) !== undefined;
}

/** Reads every value of JSON or JSON Lines, or every literal that Python or JavaScript assigns to a name. */
export function readLiterals(text: string): Documents | Failure {
  const plain = readValues(text);
  if (plain.ok && plain.syntax !== "code") return plain;
  const code = readValues(withJsonStrings(text));
  if (code.ok) return { ...code, syntax: "code" };
  // When both fail, the error further down is more likely the real one.
  return plain.ok || (plain.line ?? 0) >= (code.line ?? 0) ? plain : code;
}

function readValues(text: string): Documents | Failure {
  const lineAt = lineFinder(text);
  const documents: Document[] = [];
  const warnings: string[] = [];
  let isCode = false;
  for (let at = pastTrivia(text, 0); at < text.length; at = pastTrivia(text, at)) {
    let name: string | undefined;
    if (!opensAt(text, at)) {
      const assignment = nextAssignment(text, at);
      if (!assignment && !isCode) {
        return failure(`Unexpected text after the end of the value: ${excerpt(text, at)}`, lineAt(at));
      }
      if (assignment?.start !== at) {
        warnings.push(atLine(lineAt(at), `Ignored code that assigns no literal: ${excerpt(text, at)}`));
      }
      if (!assignment) break;
      isCode = true;
      ({ name, end: at } = assignment);
    }
    const read = readLoose(text, at, MOST_DEPTH);
    if (!read.ok) return explain(text, read, lineAt, at);
    if (documents.length === MOST_DOCUMENTS) return failure("There are too many values.", lineAt(at));
    const document = {
      value: read.value,
      name,
      lineOf: pathLineFinder({ at, offset: at }, (opening) => membersOf(opening, text), lineAt),
    };
    const refusal = outOfRange(read, document);
    if (refusal) return refusal;
    keepSpellingsOf(read);
    documents.push(document);
    isCode ||= read.slips.has("python") || read.slips.has("single-quotes");
    at = read.end;
  }
  const syntax = isCode ? "code" : documents.length > 1 ? "json-lines" : "json";
  return { ok: true, syntax, documents, warnings };
}

function opensAt(text: string, at: number): boolean {
  return text[at] === "{" || text[at] === "[";
}

function nextAssignment(text: string, at: number): { name?: string; start: number; end: number } | undefined {
  ASSIGNMENT_HERE.lastIndex = at;
  ASSIGNMENT_BELOW.lastIndex = at;
  const match = ASSIGNMENT_HERE.exec(text) ?? ASSIGNMENT_BELOW.exec(text);
  return match ? { name: match[1], start: match.index, end: match.index + match[0].length } : undefined;
}

function pastTrivia(text: string, from: number): number {
  let at = from;
  for (TRIVIA.lastIndex = at; TRIVIA.test(text); ) at = TRIVIA.lastIndex;
  return at;
}

function excerpt(text: string, at: number): string {
  return clip(text.slice(at, at + 100).split("\n", 1)[0] ?? "", 40);
}

function explain(text: string, read: LooseFailure, lineAt: (at: number) => number, start: number): Failure {
  const line = lineAt(Math.min(read.at, text.trimEnd().length));
  if (read.reason === "too-deep") return failure(TOO_DEEP, line);
  if (read.reason === "truncated") {
    const advice = "Part of it is missing, or a bracket or quote is not closed.";
    return failure(`The text ends inside the value that starts on line ${lineAt(start)}. ${advice}`, line);
  }
  const found = excerpt(text, read.at);
  if (/^[“”‘’„]/.test(found)) return failure(`Replace the curly quotes with straight ones: ${found}`, line);
  const cause = capitalize(read.message);
  return failure(cause.startsWith("Expected") ? `${cause}, but found ${found}` : `${cause}.`, line);
}

/** Refuses a number such as 1e999, which no check could compare. */
function outOfRange({ spellings }: LooseValue, { lineOf }: Document): Failure | undefined {
  const [pointer, digits] = [...spellings].find(([, each]) => !Number.isFinite(Number(each))) ?? [];
  if (pointer === undefined || digits === undefined) return undefined;
  return failure(`${clip(digits, 40)} is too large a number.`, lineOf(pointerKeys(pointer)));
}

function membersOf(opening: number, text: string): Map<string, Member> {
  const members = new Map<string, Member>();
  if (!opensAt(text, opening)) return members;
  for (let at = pastTrivia(text, opening + 1); text[at] !== "}" && text[at] !== "]"; ) {
    let key = String(members.size);
    if (text[opening] === "{") {
      const quoted = readLoose(text, at);
      const colon = text.indexOf(":", quoted.ok ? quoted.end : at);
      key = quoted.ok ? asText(quoted.value) : text.slice(at, colon).trim();
      at = pastTrivia(text, colon + 1);
    }
    const member = readLoose(text, at, MOST_DEPTH);
    if (!member.ok) break;
    members.set(key, { at, offset: at });
    at = pastTrivia(text, member.end);
  }
  return members;
}
