import { expect, it } from "vitest";
import { readValue, withNewProperty, withoutProperty, withRenamed, withRequired } from "./schema-edits.ts";

const schema = {
  $defs: { id: { type: "integer" } },
  properties: { a: { $ref: "#/$defs/id", "x-own": 1 }, b: true },
  required: ["a"],
  additionalProperties: false,
};

it("renames a property in its place, and changes nothing else", () => {
  expect(JSON.stringify(withRenamed(schema, "a", "__proto__"))).toBe(
    JSON.stringify(schema).replaceAll('"a"', '"__proto__"'),
  );
});

it("no longer requires a removed property", () => {
  expect(withoutProperty(schema, "a")).toEqual({ ...schema, properties: { b: true }, required: undefined });
  expect(withRequired(schema, "b", true).required).toEqual(["a", "b"]);
});

it("never adds over a property that is there", () => {
  expect(Object.keys(withNewProperty(withNewProperty(schema)).properties)).toEqual([
    "a",
    "b",
    "parameter",
    "parameter_2",
  ]);
});

it("reads a typed value by the schema's type", () => {
  expect(readValue("10", { type: "string" })).toBe("10");
  expect(readValue("10", { type: "integer" })).toBe(10);
});
