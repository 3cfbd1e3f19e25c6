import fc from "fast-check";
import { expect, test } from "vitest";
import { CODING_TOOLS } from "../../samples/coding-agent-tools.ts";
import { storedCaseSchema } from "../../workspace/cases.ts";
import { generateCases } from "./generate.ts";

const named = (...names) => names.map((name) => ({ name }));

/** By name, every case that a small catalog can give. */
function allFor(tools) {
  return new Map(generateCases(tools, { seed: 1, count: 100_000 }).map((item) => [item.called, item]));
}

test("a seed decides the cases", () => {
  const draw = (seed) => generateCases(CODING_TOOLS, { seed, count: 100 });
  expect(draw(7)).toEqual(draw(7));
  expect(draw(7)).not.toEqual(draw(8));
});

test("it gives every kind of fault, and 15% that match nothing", () => {
  const cases = generateCases(CODING_TOOLS, { seed: 1, count: 200 });
  expect(cases).toHaveLength(200);
  expect([...new Set(cases.map(({ kind }) => kind))].sort().join(" ")).toBe(
    "args-in-name case duplicated namespace-added namespace-dropped no-match separator synonym template-token typo",
  );
  expect(cases.filter(({ expected }) => expected.length === 0)).toHaveLength(30);
});

test.each([
  ["search", ["mail.search", "web.search"]],
  ["fetch_user", ["get_user", "retrieveUser.fetch_user", "retrieve_user"]],
  ["read-file", ["readFile", "read_file"]],
  ["lgo", ["log"]],
  ["lg", ["lag", "log"]],
])("%s is labelled with every tool that could have produced it", (called, names) => {
  expect(allFor(named(...names, "unrelated")).get(called).expected).toEqual(names);
});

test("a near miss uses only a verb that no tool offers for that thing", () => {
  const cases = allFor([
    { name: "get_invoice" },
    { name: "get_label" },
    { name: "tidy", description: "Removes old invoices" },
    { name: "label_admin", parameters: { properties: { method: { enum: ["copy"] } } } },
  ]);
  expect(cases.get("delete_label")).toMatchObject({ kind: "no-match", expected: [] });
  expect(cases.get("duplicate_invoice")).toMatchObject({ kind: "no-match", expected: [] });
  expect(cases.has("delete_invoice")).toBe(false);
  expect(cases.has("duplicate_label")).toBe(false);
});

test("an alias is no wrong name, and a trigger is no answer", () => {
  const cases = allFor([
    { name: "get_user", aliases: ["fetch_user"] },
    { name: "new_mail", kind: "trigger" },
  ]);
  expect(cases.has("fetch_user")).toBe(false);
  expect(new Set([...cases.values()].flatMap(({ expected }) => expected))).toEqual(new Set(["get_user"]));
});

test("on any catalog the cases are valid, distinct and never a real name", () => {
  const name = fc.oneof(
    fc.stringMatching(/^[ab_.A]{1,4}$/),
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 6 }),
  );
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 8 }), fc.nat(150), (names, count) => {
      const cases = generateCases(named(...names), { seed: count, count });
      expect(cases.length).toBeLessThanOrEqual(count);
      expect(new Set([...names, ...cases.map(({ called }) => called)]).size).toBe(
        names.length + cases.length,
      );
      for (const { kind, expected, origin } of cases.map((item) => storedCaseSchema.parse(item))) {
        expect([origin, expected.length === 0]).toEqual(["synthetic", kind === "no-match"]);
        expect(expected.filter((each) => !names.includes(each))).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});
