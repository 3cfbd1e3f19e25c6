import { expect, test } from "vitest";
import { readLoose } from "./loose.ts";

test("a number's spelling is filed at its place, whatever parentheses are around it", () => {
  const { value, spellings } = readLoose("{a: (1.50), b: (([2.0], ({c: 3e0}))), d: (4.0,)}");
  expect(value).toEqual({ a: 1.5, b: [[2], { c: 3 }], d: [4] });
  expect(Object.fromEntries(spellings)).toEqual({
    "/a": "1.50",
    "/b/0/0": "2.0",
    "/b/1/c": "3e0",
    "/d/0": "4.0",
  });
});
