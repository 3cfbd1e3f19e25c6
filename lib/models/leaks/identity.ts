import { readLoose } from "../../base/json/loose.ts";
import { plainNumber } from "../../base/json/numbers.ts";
import { canonicalJson, isJsonObject } from "../../base/json/value.ts";
import type { RawCall } from "./source.ts";

/** Equal for two calls that differ only in how their JSON is written. */
export function identityOf(call: RawCall): string {
  return canonicalJson([call.name, argumentsIn(call.arguments) ?? call.arguments]);
}

/** Also equal where another markup or a repair would make them so: `Send-Email(N="2")` and `send_email(n=2)`. */
export function likenessOf({ name, arguments: written }: RawCall): string {
  const value = argumentsIn(written) ?? argumentsIn(`${written}}`) ?? written;
  return canonicalJson([lettersOf(name.replace(/^functions\./, "")), loosened(value)]);
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

function argumentsIn(written: string): unknown {
  const read = readLoose(written.trim() || "{}");
  return read.ok ? read.value : undefined;
}

function loosened(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(loosened);
  if (isJsonObject(value)) {
    const given = Object.entries(value).filter(([, member]) => member !== null);
    return given.map(([key, member]) => [lettersOf(key), loosened(member)] as const).sort(byKey);
  }
  const text = String(value)
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/\s+/g, " ");
  return String(plainNumber(text) ?? text);
}

function byKey([first]: readonly [string, unknown], [second]: readonly [string, unknown]): number {
  return first < second ? -1 : Number(first > second);
}
