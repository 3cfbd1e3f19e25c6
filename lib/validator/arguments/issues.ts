import type { ErrorObject } from "ajv";
import { groupBy } from "../../base/collections.ts";
import { childPointer } from "../../base/json/value.ts";
import { clip, plural } from "../../base/text.ts";
import type { Issue } from "../schema.ts";
import { describeChoices, describeSchema, describeText, describeValue, showJson } from "./describe.ts";
import { isInventedDryRun } from "./dry-run.ts";
import { WHOLE_NUMBER } from "./exact-keywords.ts";
import { levelHint } from "./misplaced.ts";
import { intendedKeys, nearest } from "./nearest.ts";
import type { UnknownKey } from "./shape.ts";

/** Past this many problems in one call, more detail helps nobody. */
const MOST_PROBLEMS = 200;
const RUNS_FOR_REAL =
  "This tool has no such parameter and would run for real. Do not just drop it, unless you mean the tool to act.";

export function unknownKeyIssues(unknown: readonly UnknownKey[]): Issue[] {
  return [...groupBy(unknown.slice(0, MOST_PROBLEMS), ({ parent }) => parent).values()].flatMap(
    (siblings) => {
      const intended = intendedKeys(siblings);
      return siblings.map((sibling) => {
        const { parent, key, shape } = sibling;
        const [same, ...others] = shape.namesakesOf(key);
        const meant = intended.get(key) ?? (others.length === 0 ? same : undefined);
        const level = levelHint(sibling);
        const danger = !level && same === undefined && isInventedDryRun(sibling) && RUNS_FOR_REAL;
        const hint = level ?? [danger, meant && `Did you mean '${meant}'?`].filter(Boolean).join(" ");
        const message = `unknown parameter '${clip(key, 80)}'${hint ? `. ${hint}` : ""}`;
        return { path: childPointer(parent, key), message };
      });
    },
  );
}

/** Ajv's errors as sentences that say what was expected and what came. */
export function schemaIssues(errors: readonly ErrorObject[]): Issue[] {
  const relevant = errors.slice(0, MOST_PROBLEMS).filter(({ keyword }) => keyword !== "if");
  const issues = [...groupBy(relevant, (error) => error.instancePath).values()].flatMap(issuesAt);
  return [...new Map(issues.map((issue) => [`${issue.path} ${issue.message}`, issue])).values()];
}

/** The values that the failed `enum` and `const` keywords allow. */
export function choicesIn(errors: readonly ErrorObject[]): unknown[] {
  const failed = errors.filter(({ keyword }) => keyword === "enum" || keyword === "const");
  return [...new Set(failed.flatMap(({ params }) => params.allowedValues ?? [params.allowedValue]))];
}

/** Ajv reports each branch of a union apart. Here the types and choices at one place are said once. */
function issuesAt(errors: ErrorObject[]): Issue[] {
  const [{ instancePath: path, data }] = errors as [ErrorObject];
  const having = (...keywords: string[]) => errors.filter(({ keyword }) => keywords.includes(keyword));
  const choices = choicesIn(errors);
  const types = having("type").flatMap(({ params }) => params.type);
  const unions = having("anyOf", "oneOf").filter(({ params }) => !params.passingSchemas);
  const summarized = new Set([...having("enum", "const", "type"), ...unions]);
  const others = errors.filter((error) => !summarized.has(error)).map(issueFor);

  if (choices.length > 0) {
    const words = choices.filter((choice) => typeof choice === "string");
    const meant = typeof data === "string" ? nearest(data, words) : undefined;
    const hint = meant === undefined ? "" : `. Did you mean ${showJson(meant)}?`;
    const otherTypes = having("type")
      .filter(({ parentSchema }) => parentSchema?.enum === undefined && parentSchema?.const === undefined)
      .flatMap(({ params }) => params.type);
    const wanted = [describeChoices(choices), ...new Set(unions.length > 0 ? otherTypes : [])];
    const message = `expected ${wanted.join(" or ")}, got ${showJson(data)}${hint}`;
    return [{ path, message }, ...others];
  }
  const forms = Math.max(0, ...unions.map(({ schema }) => (schema as unknown[]).length));
  const ofText = having("format", "pattern");
  if (
    forms > 1 &&
    ofText.length === others.length &&
    ofText.length + having("type").length >= forms &&
    ofText.length > 0
  ) {
    const wanted = new Set(
      ofText.map(({ parentSchema = {}, keyword }) => describeText(parentSchema, keyword)),
    );
    return [{ path, message: `expected ${[...wanted].join(" or ")}, got ${showJson(data)}` }];
  }
  // When only some branches refuse the type, the value was meant for another, and its errors say more.
  if (having("type").length < forms) {
    const message = `expected one of ${plural(forms, "form")}, and it fits none of them`;
    return others.length === 1 && forms - having("type").length === 1
      ? others
      : [{ path, message }, ...others];
  }
  if (types.length === 0) return others;
  return [
    { path, message: `expected ${[...new Set(types)].join(" or ")}, got ${describeValue(data)}` },
    ...others,
  ];
}

function issueFor(error: ErrorObject): Issue {
  const { keyword, instancePath, params, parentSchema } = error;
  if (params.missingProperty !== undefined) {
    const name: string = params.missingProperty;
    const wanted = describeSchema(parentSchema?.properties?.[name]);
    const message = `missing required parameter '${name}'${wanted ? ` (${wanted})` : ""}`;
    return { path: childPointer(instancePath, name), message };
  }
  if (keyword === "additionalProperties" || keyword === "unevaluatedProperties") {
    const name: string = params.additionalProperty ?? params.unevaluatedProperty;
    return { path: childPointer(instancePath, name), message: `unknown parameter '${clip(name, 80)}'` };
  }
  return { path: instancePath, message: `${expectation(error)}, got ${showJson(error.data)}` };
}

function expectation({ keyword, params, message, schema, parentSchema = {} }: ErrorObject): string {
  if (params.comparison) return `expected a number ${params.comparison} ${params.limit}`;
  const bound = keyword.startsWith("min") ? "at least" : "at most";
  switch (keyword) {
    case "minLength":
    case "maxLength":
      return `expected ${bound} ${plural(params.limit, "character")}`;
    case "minItems":
    case "maxItems":
      return `expected ${bound} ${plural(params.limit, "item")}`;
    case "pattern":
    case "format":
      return `expected ${describeText(parentSchema, keyword)}`;
    case WHOLE_NUMBER:
      return "expected integer";
    case "multipleOf":
      return `expected a multiple of ${schema}`;
    case "uniqueItems":
      return "expected no item twice";
    case "false schema":
      return "expected no value";
    default:
      return message ?? `expected a value that satisfies '${keyword}'`;
  }
}
