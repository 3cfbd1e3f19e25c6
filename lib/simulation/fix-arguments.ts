import { parseExact, stringifyExact } from "../base/json/exact.ts";
import { isSame, type JsonObject, setOwn, valueAt } from "../base/json/value.ts";
import type { ArgumentError } from "./read-feedback.ts";

/** Changes the arguments that were complained about to a hint or to what was `meant`, or else leaves them out. */
export function fixArguments(
  sent: JsonObject,
  meant: JsonObject,
  errors: readonly ArgumentError[],
): JsonObject {
  const args = parseExact(stringifyExact(sent)) as JsonObject;
  for (const { keys, message } of errors) {
    const parent = valueAt(args, keys.slice(0, -1));
    const key = keys.at(-1);
    if (typeof parent !== "object" || parent === null || key === undefined) continue;
    const current = valueAt(args, keys);
    // An earlier fix, such as a renaming, has already dealt with this place.
    if (!isSame([current], [valueAt(sent, keys)])) continue;

    const isUnknown = message.startsWith("unknown parameter");
    const renamed = isUnknown ? /Did you mean '(.+)'\?/.exec(message)?.[1] : undefined;
    if (renamed !== undefined) setOwn(parent, renamed, current);
    const value = /Did you mean "(.*)"\?/.exec(message)?.[1] ?? valueAt(meant, keys);
    if (isUnknown || value === undefined || isSame([value], [current])) Reflect.deleteProperty(parent, key);
    else setOwn(parent, key, value);
  }
  return args;
}
