import { expect, test } from "vitest";
import { readNumber } from "@/lib/base/json/numbers.ts";
import { withType } from "./type-change.ts";

const LONG = "12345678901234567891";
const root = { $defs: { id: { type: "integer" }, loop: { $ref: "#/$defs/loop" } } };

test.each([
  [{ type: "string", enum: ["a", "b"], default: "a", description: "D" }, "integer", { description: "D" }],
  [{ type: "string", enum: ["1", "2.5", "007", "x"], default: "1" }, "integer", { enum: [1], default: 1 }],
  [{ type: "string", enum: [LONG] }, "integer", { enum: [readNumber(LONG)] }],
  [{ type: "integer", default: readNumber(LONG) }, "string", { default: LONG }],
  [
    { type: "number", enum: [1, 2.5], minimum: 1, examples: [1] },
    "string",
    { enum: ["1", "2.5"], examples: ["1"] },
  ],
  [{ type: "string", const: "true", pattern: "t", format: "date", minLength: 1 }, "boolean", { const: true }],
  [{ type: "number", minimum: 0.5, maximum: 3, default: 0.5 }, "integer", { minimum: 0.5, maximum: 3 }],
  [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }, "integer", {}],
  [{ type: "array", items: {}, minItems: 1, default: [] }, "string", {}],
  [
    { type: "object", properties: { a: {} }, required: ["a"], "x-own": 1 },
    "array",
    { items: { type: "string" }, "x-own": 1 },
  ],
  [{ anyOf: [{ type: "string" }, { type: "null" }], default: null }, "integer", {}],
  [{ oneOf: [{ const: "a" }, { type: "number" }] }, "integer", { oneOf: [{ type: "number" }] }],
  [{ $ref: "#/$defs/id" }, "string", {}],
  [{ $ref: "#/$defs/id" }, "integer", { $ref: "#/$defs/id" }],
  [{ $ref: "#/$defs/loop" }, "string", { $ref: "#/$defs/loop" }],
  [{ type: "string", nullable: true, enum: ["1", null] }, "integer", { nullable: true, enum: [1, null] }],
  [{ type: "string", enum: ["a"], pattern: "a" }, undefined, { enum: ["a"], pattern: "a" }],
])("%j as %s keeps %j", (schema, type, kept) => {
  expect(withType(schema, type, root)).toEqual({ type, ...kept });
});
