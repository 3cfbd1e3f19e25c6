import fc from "fast-check";
import { expect, test } from "vitest";
import { wireNames } from "./wire-names.ts";

const NAMES = ["read_file", "gmail.send", "3d print"];

test("only the names that a provider refuses are changed", () => {
  expect(Object.fromEntries(wireNames(NAMES, "openai"))).toEqual({
    "gmail.send": "gmail_send",
    "3d print": "3d_print",
  });
  expect(Object.fromEntries(wireNames(NAMES, "google"))).toEqual({ "3d print": "_3d_print" });
  expect(wireNames(NAMES, "simulated").size + wireNames(NAMES, "manual").size).toBe(0);
});

test("a name that is taken gets a suffix, even when that is taken too", () => {
  const suffixed = wireNames(["a.b", "a_b"], "openai").get("a.b") ?? "";
  expect(suffixed).toMatch(/^a_b_\w{6}$/);
  expect(wireNames(["a.b", "a_b", suffixed], "openai").get("a.b")).not.toBe(suffixed);
});

test.each([
  ["openai-compatible", /^[\w-]{1,64}$/],
  ["anthropic", /^[\w-]{1,128}$/],
  ["google", /^[a-zA-Z_][\w.:-]{0,127}$/],
] as const)("for %s, every name is legal, distinct and independent of order", (provider, pattern) => {
  const name = fc.string({
    unit: fc.constantFrom("a", "_", ".", "/", "1", "😀", "x".repeat(70)),
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(fc.uniqueArray(name, { maxLength: 40, size: "max" }), (names) => {
    const renamed = wireNames(names, provider);
    const sent = names.map((each) => renamed.get(each) ?? each);
    expect(sent.filter((each) => !pattern.test(each))).toEqual([]);
    expect(new Set(sent).size).toBe(names.length);
    expect(wireNames(names.toReversed(), provider)).toEqual(renamed);
  });
  fc.assert(property, { seed: 1 });
});
