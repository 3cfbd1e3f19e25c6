import { isJsonObject, type JsonObject, parseJson } from "../../base/json/value.ts";
import { isNear } from "./nearest.ts";
import type { UnknownKey } from "./shape.ts";

/** Past this many unknown keys in one call, no more are compared with the parameters. */
export const MOST_COMPARED = 200;

/** What is left of a chat template's tags when a server's parser cuts a call in the wrong place. */
const MARKUP = /<[/|｜\p{L}]|[|｜\p{L}"]>|\[(?:TOOL_CALLS|ARGS)\]/u;

/**
 * Whether an undeclared key holds a value that was meant for a declared parameter, so that the tool would run
 * without it: `limt` or `days` for `limit` or `days_back`, a key at the wrong level, or one broken by markup.
 */
export function isMisplaced(unknown: UnknownKey): boolean {
  const { key, object, shape } = unknown;
  if (shape.namesakesOf(key).length > 0) return true;
  const absent = shape.absentFrom(object);
  if (absent.some((name) => isNear(key, name, shape.invitesOthers))) return true;
  return !shape.invitesOthers && (MARKUP.test(key) || levelHint(unknown) !== undefined);
}

/** Where a value belongs, when it stands one level too deep or too high. */
export function levelHint({ key, object, shape }: UnknownKey): string | undefined {
  const absent = new Set(shape.absentFrom(object));
  const buried = Object.keys(objectIn(object[key]) ?? {})
    .flatMap((inner) => shape.namesakesOf(inner))
    .find((name) => absent.has(name));
  if (buried !== undefined) return `Send '${buried}' in its place, not inside it.`;
  const holder = [...shape.declared.keys()].find((name) => {
    const [inner, given] = [shape.child(name), object[name]];
    return inner.namesakesOf(key).some((meant) => !isJsonObject(given) || !Object.hasOwn(given, meant));
  });
  return holder === undefined ? undefined : `It belongs inside '${holder}'.`;
}

/** The value if it is an object, or the object whose JSON it is. */
export function objectIn(value: unknown): JsonObject | undefined {
  const decoded = typeof value === "string" && value.trimStart().startsWith("{") ? parseJson(value) : value;
  return isJsonObject(decoded) ? decoded : undefined;
}
