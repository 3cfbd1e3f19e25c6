import { setTimeout as sleep } from "node:timers/promises";
import { matchesGlob } from "../base/glob.ts";
import { asText, isJsonObject, isSame, type JsonObject, valueAt } from "../base/json/value.ts";
import type { MockResponse } from "../workspace/schema.ts";
import type { ToolOutcome } from "./outcome.ts";

const PLACEHOLDER = /\{([\w-]+)\}/g;
/** Many placeholders for one large argument would multiply its size. */
const MOST_FILLED_CHARACTERS = 4 * 1024 * 1024;

export async function runMock(
  toolName: string,
  responses: readonly MockResponse[],
  args: JsonObject,
  signal: AbortSignal,
): Promise<ToolOutcome> {
  const response = responses.find(({ when }) => matches(when ?? {}, args));
  if (response?.delayMs) await sleep(response.delayMs, undefined, { signal });
  const { fillText, fillValue } = fillerFor(args);
  if (response?.error !== undefined) return { ok: false, error: fillText(response.error), mocked: true };
  if (response?.result !== undefined) return { ok: true, result: fillValue(response.result), mocked: true };
  return { ok: true, result: { mock: true, tool: toolName, arguments: args }, mocked: true };
}

/** An object matches on the keys that it lists, a string as a glob, and anything else by equality. */
function matches(expected: unknown, actual: unknown): boolean {
  if (actual === undefined) return false;
  if (typeof expected === "string") return matchesGlob(expected, textOf(actual));
  if (!isJsonObject(expected)) return isSame(expected, actual);
  return (
    isJsonObject(actual) &&
    Object.entries(expected).every(([key, value]) => matches(value, valueAt(actual, [key])))
  );
}

function fillerFor(args: JsonObject) {
  let filled = 0;

  function fillText(template: string): string {
    return template.replace(PLACEHOLDER, (placeholder, name: string) => {
      if (!Object.hasOwn(args, name)) return placeholder;
      const text = textOf(args[name]);
      filled += text.length;
      if (filled > MOST_FILLED_CHARACTERS) throw new Error("the mock result is larger than 4 MB");
      return text;
    });
  }

  function fillValue(template: unknown): unknown {
    if (Array.isArray(template)) return template.map(fillValue);
    if (isJsonObject(template)) {
      return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillValue(value)]));
    }
    if (typeof template !== "string") return template;
    const text = fillText(template);
    // A placeholder on its own keeps the argument's type.
    const name = template.slice(1, -1);
    return template === `{${name}}` && Object.hasOwn(args, name) ? args[name] : text;
  }

  return { fillText, fillValue };
}

/** An argument that was not given has no text. */
function textOf(value: unknown): string {
  return value === undefined ? "" : asText(value);
}
