import assert from "node:assert/strict";
import fc from "fast-check";
import { parseExact } from "../../lib/base/json/exact.ts";
import { readLoose } from "../../lib/base/json/loose.ts";
import { looksRounded } from "../../lib/base/json/numbers.ts";
import { isJsonObject } from "../../lib/base/json/value.ts";
import { parseArguments } from "../../lib/validator/arguments/parse.ts";
import { createValidator } from "../../lib/validator/index.ts";
import { choices, jsonObject, mutated, place, type Style, spell, type Targets, text } from "./inputs.ts";

const style = fc.constantFrom<Style>("json", "python", "sloppy");
const spelt = fc
  .tuple(jsonObject, style, choices)
  .map(([value, ...how]) => ({ value, text: spell(value, ...how) }));

const WRAPPERS: ((text: string) => string)[] = [
  (text) => text,
  (text) => `\`\`\`json\n${text}\n\`\`\``,
  (text) => JSON.stringify(text),
  (text) => `${text}}`,
  (text) => text + text,
];
const wrapper = fc.constantFrom(...WRAPPERS);

export const argumentText = fc.tuple(spelt, wrapper).map(([{ text }, wrap]) => wrap(text));

function strictly(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

/** A whole number past 2^53 comes back as an `ExactNumber`. */
const asRead = (value: unknown): unknown => parseExact(JSON.stringify(value));

const parameters = {
  type: "object",
  properties: {
    text: { type: "string" },
    count: { type: "integer" },
    ratio: { type: "number" },
    flag: { type: "boolean" },
    either: { anyOf: [{ type: "integer" }, { type: "array", items: { type: "string" } }] },
    list: { type: "array", items: { $ref: "#" } },
  },
};
const repairing = createValidator({ tools: [{ name: "a", parameters }] });
const strict = createValidator({ tools: [{ name: "a", parameters }], policy: { repairArguments: false } });

const fields = {
  text: fc.oneof(text, fc.constantFrom("10", "true", "[]", "null")),
  count: fc.maxSafeInteger(),
  ratio: fc
    .double({ noNaN: true, noDefaultInfinity: true })
    .map((n) => n + 0)
    .filter((n) => !looksRounded(n)),
  flag: fc.boolean(),
  either: fc.oneof(fc.integer(), fc.array(text, { maxLength: 2 })),
};
const some = { requiredKeys: [], noNullPrototype: true };
const valid = fc.record({ ...fields, list: fc.array(fc.record(fields, some), { maxLength: 2 }) }, some);

const digits = fc.stringMatching(/^-?(?:0|[1-9]\d{0,22})(?:\.\d{1,20})?(?:[eE]-?\d)?$/);

export const ARGUMENTS: Targets = {
  "any spelling gives its value back": fc.property(spelt, wrapper, ({ value, text }, wrap) => {
    const parsed = parseArguments(wrap(text), true);
    assert.deepEqual(parsed.ok ? parsed.value : parsed, asRead(value));
  }),

  "truncated text is never completed": fc.property(spelt, place, ({ text }, where) => {
    const cut = text.slice(0, 1 + (where % (text.length - 1)));
    for (const wrap of WRAPPERS.slice(0, 3)) assert.equal(parseArguments(wrap(cut), true).ok, false);
  }),

  "agrees with JSON.parse, and reports every other reading": fc.property(mutated(argumentText), (text) => {
    const [expected, parsed, loose] = [strictly(text), parseArguments(text, true), readLoose(text)];
    if (expected !== undefined && loose.ok) assert.deepEqual([loose.value, loose.slips.size], [expected, 0]);
    if (expected === undefined && loose.ok && loose.end === text.length) assert.notEqual(loose.slips.size, 0);
    if (!parsed.ok) return;
    if (isJsonObject(expected)) assert.deepEqual([parsed.value, parsed.repairs], [expected, []]);
    else if (text.trim() !== "") assert.notEqual(parsed.repairs.length, 0);
  }),

  "valid values are left alone, and encoded ones restored": fc.property(valid, fc.nat(63), (value, mask) => {
    const untouched = repairing.check({ name: "a", arguments: JSON.stringify(value) });
    assert.deepEqual(untouched.ok && [untouched.call.arguments, untouched.repairs], [value, []]);
    const encoded = Object.entries(value).map(([name, member], at) => [
      name,
      name !== "text" && mask & (1 << at) ? JSON.stringify(member) : member,
    ]);
    const verdict = repairing.check({ name: "a", arguments: JSON.stringify(Object.fromEntries(encoded)) });
    assert.deepEqual(verdict.ok ? verdict.call.arguments : verdict, value);
  }),

  "a number that becomes text keeps its digits": fc.property(
    digits,
    fc.constantFrom(
      '{"text": N}',
      "{text: (N)}",
      "{list: ([{text: N}])}",
      '{"list": "[{text: N}]"}',
      "{list: ({text: N},)}",
    ),
    (written, frame) => {
      const verdict = repairing.check({ name: "a", arguments: frame.replace("N", written) });
      if (verdict.ok)
        assert.equal(/"text":"(.*?)"/.exec(JSON.stringify(verdict.call.arguments))?.[1], written);
    },
  ),

  "a repaired call needs no repair": fc.property(
    mutated(fc.tuple(valid, style, choices).map((how) => spell(...how))),
    (text) => {
      const verdict = repairing.check({ name: "a", arguments: text });
      if (verdict.ok) assert.equal(strict.check(verdict.call).ok, true);
      else assert.notEqual(verdict.code, "unusable-schema");
    },
  ),
};
