import { parseExact, stringifyExact } from "../base/json/exact.ts";
import { isSame, type JsonObject, setOwn, valueAt } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";
import { blankValue } from "./fill-arguments.ts";
import { withinBounds } from "./guess-value.ts";
import type { ArgumentError } from "./read-feedback.ts";
import { parameterAt, suits } from "./schema.ts";

/** Changes the arguments that were complained about, and no others. `meant` is what the request asks for. */
export function fixArguments(
  tool: Tool,
  sent: JsonObject,
  meant: JsonObject,
  errors: readonly ArgumentError[],
): JsonObject {
  const args = parseExact(stringifyExact(sent)) as JsonObject;
  for (const error of errors) {
    const { keys, message } = error;
    const parent = valueAt(args, keys.slice(0, -1));
    const key = keys.at(-1);
    if (typeof parent !== "object" || parent === null || key === undefined) continue;
    const current = valueAt(args, keys);
    // An earlier fix, such as a renaming, has already dealt with this place.
    if (!isSame([current], [valueAt(sent, keys)])) continue;

    const isUnknown = message.startsWith("unknown parameter");
    const renamed = isUnknown ? /Did you mean '(.+)'\?/.exec(message)?.[1] : undefined;
    if (renamed !== undefined) setOwn(parent, renamed, current);
    const value = isUnknown ? undefined : replacement(tool, error, current, valueAt(meant, keys));
    if (value === undefined) Reflect.deleteProperty(parent, key);
    else setOwn(parent, key, value);
  }
  return args;
}

/** `undefined` leaves the parameter out. */
function replacement(
  tool: Tool,
  { keys, message }: ArgumentError,
  current: unknown,
  meant: unknown,
): unknown {
  const hinted = /Did you mean "(.*)"\?/.exec(message)?.[1];
  if (hinted !== undefined) return hinted;
  const parameter = parameterAt(tool.parameters, keys);
  if (!parameter) return undefined;
  const { schema, required } = parameter;
  const better = [meant, withinBounds(current, schema)].find(
    (value) => value !== undefined && suits(value, schema) && !isSame(value, current),
  );
  // A made-up value in the right shape would name some other record than the one that was asked for.
  if (better === undefined && required && schema.pattern && typeof current === "string") return current;
  return better ?? (required || current === undefined ? blankValue(tool, parameter) : undefined);
}
