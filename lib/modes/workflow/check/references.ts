import type { ErrorObject } from "ajv";
import { objectOr } from "../../../base/json/value.ts";

const REFERENCE = /\{\{([^{}]+)\}\}/g;
const WHOLE_REFERENCE = /^\s*\{\{[^{}]+\}\}\s*$/;
/** These keywords fail as a whole when any value inside them does. */
const COMBINING = new Set(["anyOf", "oneOf", "contains"]);

/** Whether a value is nothing but `{{step.field}}`, and so may turn out to be of any type. */
export function isReference(value: unknown): boolean {
  return typeof value === "string" && WHOLE_REFERENCE.test(value);
}

/** Whether what stands at a path of names depends on a `{{reference}}`. A list on the way stands for all its items. */
export function holdsReference(value: unknown, path: readonly string[] = []): boolean {
  if (typeof value === "string") return value.search(REFERENCE) >= 0;
  if (Array.isArray(value)) return value.some((item) => holdsReference(item, path));
  const [first, ...rest] = path;
  return Object.entries(objectOr(value)).some(
    ([key, member]) => holdsReference(key) || ((first ?? key) === key && holdsReference(member, rest)),
  );
}

/** The steps whose output a value uses: `a` for both `{{a.field}}` and `{{steps.a.field}}`. */
export function stepsReferredTo(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(stepsReferredTo);
  if (typeof value !== "string") return [];
  return [...value.matchAll(REFERENCE)].flatMap(
    ([, path = ""]) => /^(?:steps\.(?=[^.]+\.))?([^.[\s|]+)/.exec(path.trim())?.[1] ?? [],
  );
}

/** Drops the schema errors that depend on a `{{reference}}`, whose value is unknown until the workflow runs. */
export function withoutUndecided(errors: ErrorObject[]): ErrorObject[] {
  // Text around a reference is sure to be text, but its length and its pattern are not known.
  const isUndecided = ({ data, keyword }: ErrorObject) =>
    keyword !== "false schema" &&
    (isReference(data) || (keyword !== "type" && typeof data === "string" && data.search(REFERENCE) >= 0));
  const above = new Set(errors.filter(isUndecided).flatMap((error) => withAncestors(error.instancePath)));
  if (above.size === 0) return errors;
  const open = new Set(
    errors
      .filter(({ keyword, instancePath }) => COMBINING.has(keyword) && above.has(instancePath))
      .map(({ instancePath }) => instancePath),
  );
  return errors.filter(
    (error) =>
      error.keyword !== "if" &&
      !isUndecided(error) &&
      !withAncestors(error.instancePath).some((path) => open.has(path)),
  );
}

/** `/a/b` gives the root, `/a` and `/a/b`. */
function withAncestors(pointer: string): string[] {
  return pointer.split("/").map((_, index, keys) => keys.slice(0, index + 1).join("/"));
}
