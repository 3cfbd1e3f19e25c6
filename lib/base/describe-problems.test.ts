import { expect, test } from "vitest";
import * as z from "zod";
import { createValidator } from "../validator/index.ts";
import { describeProblems } from "./describe-problems.ts";

const named = z.object({ name: z.string() });
const tagged = z.discriminatedUnion("type", [
  z.object({ type: z.literal("mock") }),
  z.object({ type: z.literal("mcp") }),
]);

test.each([
  [z.object({ tools: z.array(named) }), { tools: [{ name: "a" }, {}] }, "tools[1].name: Is required"],
  [named, { name: 1 }, "name: Must be text, not a number"],
  [named, null, "Must be an object, not null"],
  [z.array(z.string()), true, "Must be a list, not a boolean"],
  [z.int(), 1.5, "Must be a whole number"],
  [z.coerce.number(), "many", "Must be a number"],
  [z.string().min(1), "", "Cannot be empty"],
  [z.string().max(1_000), "a".repeat(1_001), "Must have at most 1,000 characters"],
  [z.array(z.int()).min(2), [1], "Must have at least 2 items"],
  [z.array(z.int()).length(1), [], "Must have exactly 1 item"],
  [z.number().min(1), 0, "Must be at least 1"],
  [z.number().max(0.0005), 1, "Must be at most 0.0005"],
  [z.number().positive(), 0, "Must be more than 0"],
  [z.enum(["a", "b", "c"]), "d", "Must be 'a', 'b' or 'c'"],
  [z.enum([..."abcdefghijklmn"]), "z", expect.stringMatching(/'l' or 2 others$/)],
  [z.literal(true), false, "Must be true"],
  [z.strictObject({}), { a: 1, b: 2 }, "There is no field named 'a' or 'b'"],
  [z.url(), "here", "Must be a URL, such as https://example.com"],
  [z.string().regex(/^\d+$/), "a", "Must match the pattern /^\\d+$/"],
  [
    z.record(z.string().max(1), z.int()),
    { ab: 1 },
    "ab: Cannot be used as a name. Must have at most 1 character",
  ],
  [tagged, { type: "other" }, "type: Must be 'mock' or 'mcp'"],
  [z.union([z.string(), z.array(named)]), 1, "Must be text or a list"],
  [z.object({ a: z.union([z.string(), z.array(named)]) }), { a: [{}] }, "a[0].name: Is required"],
  [z.string().refine(() => false), "", "Is not valid"],
  [z.string().min(1, "Name a model"), "", "Name a model"],
  [z.string().refine(() => false, "Invalid pattern: missing )"), "", "Invalid pattern: missing )"],
])("case %#", (schema, input, expected) => {
  expect(describeProblems(schema.safeParse(input).error)).toEqual(expected);
});

test("a ConfigError is in the same words, and Zod keeps its own for other programs", () => {
  expect(() => createValidator({ tools: [{}], policy: { threshold: 3 } })).toThrow(
    "Invalid configuration: tools[0].name: Is required; policy.threshold: Must be at most 2",
  );
  expect(z.string().safeParse(1).error.issues[0].message).toMatch(/^Invalid input/);
});
