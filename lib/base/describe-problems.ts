import type { core, ZodError } from "zod";
import { clip, formatCount, plural } from "./text.ts";

type Issue = core.$ZodIssue;

const MOST_SHOWN = 5;
const MOST_CHOICES = 12;

/** How Zod's own messages begin. Any other message was written for its schema, and stays. */
const ZOD_WORDING = /^(?:Invalid |Too (?:big|small):|Unrecognized keys?:)/;

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
  function: "a function",
};

const FORMAT_NAMES: Record<string, string> = {
  url: "a URL, such as https://example.com",
  datetime: "a date and time, such as 2025-01-31T09:00:00Z",
  date: "a date, such as 2025-01-31",
};

/** A Zod error as one line of plain sentences, each after its place: `tools[2].name: Cannot be empty`. */
export function describeProblems(error: ZodError): string {
  const issues = error.issues.flatMap(causesOf);
  const problems = issues.slice(0, MOST_SHOWN).map((issue) => {
    const place = issue.path
      .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
      .join("");
    return place ? `${place.replace(/^\./, "")}: ${sentenceFor(issue)}` : sentenceFor(issue);
  });
  if (issues.length > MOST_SHOWN) problems.push(`and ${issues.length - MOST_SHOWN} more`);
  return problems.join("; ");
}

/** Of a union, the problems in the branch that the value came closest to. A branch of another type is no candidate. */
function causesOf(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union" || !ZOD_WORDING.test(issue.message)) return [issue];
  const candidates = issue.errors.filter((branch) =>
    branch.every((each) => alternativesIn(each).length === 0),
  );
  const [closest] = candidates.sort((first, second) => first.length - second.length);
  return closest?.flatMap((each) => causesOf({ ...each, path: [...issue.path, ...each.path] })) ?? [issue];
}

/** What a branch of a union would have taken, when it refuses the value as a whole. */
function alternativesIn(issue: Issue): string[] {
  if (issue.path.length > 0) return [];
  if (issue.code === "invalid_type") return [typeName(issue.expected)];
  return issue.code === "invalid_value" ? issue.values.map(quote) : [];
}

function sentenceFor(issue: Issue): string {
  if (!ZOD_WORDING.test(issue.message)) return issue.message;
  switch (issue.code) {
    case "invalid_type": {
      // An issue does not hold its input, so only the message tells what came.
      const received = /received (\w+)$/.exec(issue.message)?.[1];
      if (issue.expected === "never") return "Is not allowed here";
      if (received === "undefined" || issue.expected === "nonoptional") return "Is required";
      const isTelling = received && received !== "NaN" && issue.expected !== "int";
      return `Must be ${typeName(issue.expected)}${isTelling ? `, not ${received === "boolean" ? "a boolean" : typeName(received)}` : ""}`;
    }
    case "invalid_value":
      return `Must be ${oneOf(issue.values.map(quote))}`;
    case "invalid_union": {
      const options = "options" in issue ? issue.options?.map(quote) : undefined;
      const choices = options ?? issue.errors.flat().flatMap(alternativesIn);
      return choices.length > 0 ? `Must be ${oneOf(choices)}` : "Is not valid";
    }
    case "too_small":
      if (issue.minimum === 1 && !issue.exact && unitOf(issue)) return "Cannot be empty";
      return bound(issue, issue.minimum, issue.inclusive === false ? "more than" : "at least");
    case "too_big":
      return bound(issue, issue.maximum, issue.inclusive === false ? "less than" : "at most");
    case "invalid_format":
      if (issue.format === "regex") return `Must match the pattern ${issue.pattern}`;
      return `Must be ${FORMAT_NAMES[issue.format] ?? `in the ${issue.format} format`}`;
    case "not_multiple_of":
      return `Must be a multiple of ${issue.divisor}`;
    case "unrecognized_keys":
      return `There is no field named ${oneOf(issue.keys.map(quote))}`;
    case "invalid_key":
      return `Cannot be used as a name. ${issue.issues.map(sentenceFor).join(". ")}`;
    default:
      return issue.message === "Invalid input" ? "Is not valid" : issue.message;
  }
}

function bound(
  issue: core.$ZodIssueTooBig | core.$ZodIssueTooSmall,
  limit: number | bigint,
  relation: string,
) {
  const unit = unitOf(issue);
  const how = issue.exact ? "exactly" : relation;
  if (unit) return `Must have ${how} ${plural(Number(limit), unit)}`;
  return `Must be ${how} ${Number.isInteger(limit) ? formatCount(Number(limit)) : limit}`;
}

function unitOf({ origin }: { origin: string }): string | undefined {
  return { string: "character", array: "item" }[origin];
}

function typeName(type: string): string {
  return TYPE_NAMES[type] ?? type;
}

function quote(value: unknown): string {
  return typeof value === "string" ? `'${clip(value, 80)}'` : String(value);
}

/** `a, b or c` */
function oneOf(all: string[]): string {
  const choices = [...new Set(all)];
  const shown = choices.slice(0, MOST_CHOICES);
  const last = choices.length > MOST_CHOICES ? plural(choices.length - MOST_CHOICES, "other") : shown.pop();
  return shown.length > 0 ? `${shown.join(", ")} or ${last}` : String(last);
}
