import { expect, it } from "vitest";
import { locatePointer, locateSyntaxError } from "./locate.ts";

const text = '{"type": "object",\n "properties": {"a/b": {"type": "strng"}},\n "required": ["x", "y"]}';

it.each([
  ["/properties/a~1b/type", '"strng"'],
  ["/required/1", '"y"'],
  ["/properties/a~1b/gone", '{"type": "strng"}'],
  ["", '{"type": "object",'],
])("finds %j", (pointer, expected) => {
  const { from, to } = locatePointer(text, pointer);
  expect(text.slice(from, to)).toBe(expected);
});

it("finds a missing comma", () => {
  expect(locateSyntaxError('{"a": 1 "b": 2}').from).toBe(8);
});
