import type { Ajv, SchemaValidateFunction } from "ajv";
import { compareNumbers, isJsonNumber, isMultipleOf, type JsonNumber } from "../../base/json/numbers.ts";
import { canonicalJson, isSame } from "../../base/json/value.ts";

/** The value at a JSON Pointer, with all its digits. Ajv itself has only the `rounded` one. */
export type ExactValue = (rounded: unknown, pointer: string) => unknown;

/** Gives the error's parameters when the value fails. */
type Keyword = {
  type?: "number" | "array";
  failure(wanted: never, value: never): Record<string, unknown> | false;
};

/** Added beside `type: "integer"`, since 1.00000000000000000001 is whole once it is rounded. */
export const WHOLE_NUMBER = "toolgate:integer";

function bound(comparison: string, allowedOrders: number[]): Keyword {
  return {
    type: "number",
    failure: (limit: unknown, value: JsonNumber) =>
      isJsonNumber(limit) && !allowedOrders.includes(compareNumbers(value, limit)) && { comparison, limit },
  };
}

const ALWAYS_OURS: Record<string, Keyword> = {
  // Ajv compares every pair of objects, which takes minutes on arguments of the largest size.
  uniqueItems: {
    type: "array",
    failure: (wanted: boolean, items: unknown[]) =>
      wanted && new Set(items.map(canonicalJson)).size < items.length && {},
  },
  // Ajv divides in binary, where 19.99 is no multiple of 0.01.
  multipleOf: {
    type: "number",
    failure: (step: unknown, value: JsonNumber) => isJsonNumber(step) && !isMultipleOf(value, step) && {},
  },
};

/** Every keyword that compares numbers. Ajv's own are faster, and right as long as no number is rounded. */
export const EXACT_KEYWORDS: Record<string, Keyword> = {
  ...ALWAYS_OURS,
  minimum: bound(">=", [0, 1]),
  maximum: bound("<=", [-1, 0]),
  exclusiveMinimum: bound(">", [1]),
  exclusiveMaximum: bound("<", [-1]),
  const: {
    failure: (allowedValue: unknown, value: unknown) => !isSame(allowedValue, value) && { allowedValue },
  },
  enum: {
    failure(allowedValues: unknown[], value: unknown) {
      const text = canonicalJson(value);
      return !allowedValues.some((allowed) => canonicalJson(allowed) === text) && { allowedValues };
    },
  },
  [WHOLE_NUMBER]: {
    type: "number",
    failure: (_: true, value: JsonNumber) => Number.isInteger(Number(value)) && !isMultipleOf(value, 1) && {},
  },
};

/** Replaces Ajv's keywords with ours: with `exactValue`, all of them. */
export function replaceKeywords(ajv: Ajv, exactValue?: ExactValue): void {
  for (const [keyword, { type, failure }] of Object.entries(exactValue ? EXACT_KEYWORDS : ALWAYS_OURS)) {
    const validate: SchemaValidateFunction = (wanted, data, parentSchema, context) => {
      const value = exactValue ? exactValue(data, context?.instancePath ?? "") : data;
      const params = failure(wanted as never, value as never);
      validate.errors = params ? [{ keyword, params, parentSchema }] : [];
      return !params;
    };
    ajv.removeKeyword(keyword).addKeyword({ keyword, type, validate });
  }
}
