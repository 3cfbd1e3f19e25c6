import { numberIn } from "../base/json/numbers.ts";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import { findToken } from "../validator/values/tokens.ts";

/** A text or a number inside JSON, with the keys and indexes that lead to it. */
export type PlacedValue = { keys: string[]; value: string };

export function valuesIn(data: unknown, keys: string[] = []): PlacedValue[] {
  if (isJsonObject(data) || Array.isArray(data))
    return Object.entries(data).flatMap(([key, member]) => valuesIn(member, [...keys, key]));
  return data == null || typeof data === "boolean" ? [] : [{ keys, value: String(data) }];
}

/** The name of the parameter that holds a value: `to` for the second item of the list `to`. */
export function parameterOf({ keys }: PlacedValue): string {
  return keys.findLast((key) => !/^\d+$/.test(key)) ?? "";
}

/** The address that a model makes up for a person: `nadia.moreau@example.com` for Nadia Moreau. */
export function addressFor(name: string): string {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "");
  return `${
    plain
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join(".") ?? "someone"
  }@example.com`;
}

/** The arguments with one value replaced. The text around it stays, as in "a@x.org, b@x.org", and so does its type. */
export function withValue(args: JsonObject, { keys, value }: PlacedValue, replacement: string): JsonObject {
  function replaced(data: unknown, [key, ...rest]: readonly string[]): unknown {
    if (key === undefined) {
      if (typeof data !== "string") return numberIn(replacement) ?? replacement;
      const at = Math.max(0, findToken(data.toLowerCase(), value.toLowerCase()));
      return data.slice(0, at) + replacement + data.slice(at + value.length);
    }
    const entries = Object.entries(data as object).map(([own, member]) => [
      own,
      own === key ? replaced(member, rest) : member,
    ]);
    return Array.isArray(data) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
  }
  return replaced(args, keys) as JsonObject;
}
