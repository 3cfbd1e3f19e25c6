import { groupBy } from "../../base/collections.ts";
import { childPointer, type JsonObject, setOwn } from "../../base/json/value.ts";
import { squash } from "../../base/text.ts";
import type { Repair } from "../schema.ts";
import { objectIn } from "./misplaced.ts";
import type { Shape } from "./shape.ts";

/** Keys that say only "these are the arguments". Under another, such as `exclude`, they may mean something else. */
const WRAPPER =
  /^(?:(?:tool|function|action)?(?:arguments?|args?|parameters?|params?|inputs?)|properties|kwargs|function)$/;

/** Takes the arguments out of `{"arguments": …}`, a whole call, or an echo of the schema. */
export function unwrap(
  args: JsonObject,
  shape: Shape,
  tool: string,
): { value: JsonObject; repairs: Repair[] } {
  const unchanged = { value: args, repairs: [] };
  const keys = Object.keys(args);
  if (shape.isOpen || keys.some((key) => shape.namesakesOf(key).length > 0)) return unchanged;
  const [key, ...others] = keys.filter((each) => !isEnvelope(each, args[each], tool));
  if (key === undefined || others.length > 0) return unchanged;
  const inner = WRAPPER.test(squash(key)) || squash(key) === squash(tool) ? objectIn(args[key]) : undefined;
  if (!inner) return unchanged;

  const { value, repairs } = unwrap(inner, shape, tool);
  const names = Object.keys(value);
  if (names.length > 0 && !names.some((name) => shape.namesakesOf(name).length > 0)) return unchanged;
  const message = `Took the arguments out of '${key}'`;
  return { value, repairs: [{ kind: "unwrapped", path: "", message }, ...repairs] };
}

/** Whether a member beside a wrapper says nothing that the call and the schema do not. */
function isEnvelope(key: string, value: unknown, tool: string): boolean {
  if (key === "type") return value === "object" || value === "function";
  if (key === "required") return Array.isArray(value);
  if (key === "additionalProperties") return typeof value === "boolean";
  return /^(?:name|tool(?:name)?|function(?:name)?|action)$/.test(squash(key)) && value === tool;
}

/** Renames, in place, each key that is one absent parameter's but for case and separators. */
export function renameKeys(args: JsonObject, shape: Shape): Repair[] {
  const repairs: Repair[] = [];
  const misnamed = shape.unknownKeys(args).flatMap((unknown) => {
    const [name, ...others] = unknown.shape.namesakesOf(unknown.key);
    if (name === undefined || others.length > 0 || Object.hasOwn(unknown.object, name)) return [];
    return { ...unknown, name, path: childPointer(unknown.parent, name) };
  });
  for (const [only, ...rivals] of groupBy(misnamed, ({ path }) => path).values()) {
    if (!only || rivals.length > 0) continue;
    const { object, key, name, path } = only;
    setOwn(object, name, object[key]);
    delete object[key];
    repairs.push({ kind: "renamed", path, message: `Read '${key}' as '${name}'` });
  }
  return repairs;
}
