import fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyExact } from "../base/json/exact.ts";
import { createValidator } from "./index.ts";
import { acceptedSchema, rejectedSchema } from "./schema.ts";
import { INTENTS, object, TOOLS } from "./testing/fixtures.ts";

const RUNS = { seed: 20_260_208, numRuns: 1500 };

const FIELDS = {
  "text?": "string",
  "count?": "integer",
  "flag?": "boolean",
  "either?": { type: ["string", "number", "null"] },
  "list?": { type: "array", items: { $ref: "#" } },
};
const tools = [...TOOLS, { name: "fields", parameters: object(FIELDS) }];
const repairing = createValidator({ tools, intents: INTENTS, policy: { repairNames: true } });
const strict = createValidator({ tools, policy: { repairArguments: false } });
const nameless = createValidator({ tools, policy: { gates: { name: false } } });

const cyclic = { list: [] };
cyclic.list.push(cyclic);
const deep = `${'{"list":['.repeat(20_000)}${"]}".repeat(20_000)}`;
const doubling = Array.from({ length: 30 }).reduce((inner) => ({ list: [inner, inner] }), {});
const throwing = Object.defineProperty({}, "text", {
  enumerable: true,
  get() {
    throw new Error("no");
  },
});
const AWKWARD = ["constructor", "__proto__", "hasOwnProperty", "", "\0", "\ud800", "x".repeat(2_000_000)];

const anything = fc.anything({
  withBigInt: true,
  withDate: true,
  withMap: true,
  withNullPrototype: true,
  withSparseArray: true,
  maxDepth: 3,
});
const lookalike = fc.constantFrom(
  "10",
  "1.0",
  "true",
  "[]",
  "[{}]",
  "null",
  "it's",
  "a\\n",
  10,
  1.5,
  true,
  null,
  [],
);
const fields = fc.dictionary(
  fc.constantFrom("text", "count", "flag", "either", "list", "__proto__"),
  lookalike,
  { maxKeys: 3 },
);
const jsonish = fc.string({ unit: fc.constantFrom(..."{}[](),:\"'\\ 1e-.#/*`", "text", "null") });

test("check gives a well-formed verdict, whatever it is given", () => {
  const name = fc.oneof(
    { arbitrary: fc.constant("fields"), weight: 4 },
    fc.constantFrom(...AWKWARD, ...tools.map((tool) => tool.name)),
    fc.string({ unit: "binary" }),
    anything,
  );
  const monsters = [...AWKWARD, cyclic, deep, JSON.parse(deep), doubling, throwing];
  const args = fc.oneof(anything, fields, jsonish, fc.json());
  const context = fc.oneof(
    anything,
    fc.record({ objective: anything, previousIntent: anything, succeeded: anything }),
  );
  const expectVerdicts = (call, context) => {
    for (const validator of [repairing, strict, nameless]) {
      const verdict = validator.check(call, context);
      expect((verdict.ok ? acceptedSchema : rejectedSchema).safeParse(verdict).error).toBeUndefined();
    }
  };

  fc.assert(
    fc.property(
      fc.oneof({ arbitrary: fc.record({ name, arguments: args }), weight: 9 }, anything),
      context,
      expectVerdicts,
    ),
    RUNS,
  );
  for (const monster of monsters) {
    expectVerdicts({ name: "fields", arguments: monster });
    expectVerdicts({ name: monster, arguments: monster });
  }
});

test("repairs never touch a valid call, and what they produce is valid", () => {
  const seen = { valid: 0, repaired: 0 };
  const property = fc.property(fields, fc.boolean(), (value, asText) => {
    const call = { name: "fields", arguments: asText ? JSON.stringify(value) : value };
    const before = JSON.stringify(value);
    const [unaided, aided] = [strict.check(call), repairing.check(call)];
    expect(JSON.stringify(value)).toBe(before);
    if (unaided.ok) {
      seen.valid++;
      expect(aided.repairs).toEqual([]);
      expect(JSON.stringify(aided.call.arguments)).toBe(before);
    } else if (aided.ok) {
      seen.repaired++;
      expect(aided.repairs).not.toEqual([]);
      expect(strict.check(aided.call).ok).toBe(true);
    }
  });
  fc.assert(property, RUNS);
  expect(Math.min(seen.valid, seen.repaired)).toBeGreaterThan(100);
});

test("a slip elsewhere changes no value: the lenient reader agrees with JSON.parse", () => {
  const { check } = createValidator({ tools: [{ name: "any", parameters: {} }] });
  const property = fc.property(fc.json({ maxDepth: 4, stringUnit: "binary" }), (json) => {
    const { call } = check({ name: "any", arguments: `{"v": ${json},}` });
    expect(stringifyExact(call.arguments.v)).toBe(JSON.stringify(JSON.parse(json)));
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});
