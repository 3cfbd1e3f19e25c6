import fc from "fast-check";
import { expect, test } from "vitest";
import { compileSchemaPattern } from "./schema-pattern.ts";

const matches = (source, text, meter = () => {}) => compileSchemaPattern(source)(text, meter);

test("agrees with JavaScript's engine", () => {
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.array(tie("term"), { minLength: 1, maxLength: 3 }).map((terms) => terms.join("")),
    term: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", ".", "[^a]", "\\w", "\\d?", "a*", "b+?", "^", "$", "\\b", "\\B"),
      fc
        .tuple(fc.constantFrom("?=", "?!", "?<=", "?<!"), tie("pattern"))
        .map(([kind, inner]) => `(${kind}${inner})`),
      fc
        .tuple(tie("pattern"), tie("pattern"), fc.constantFrom("", "*", "{2}", "{1,2}"))
        .map(([first, second, count]) => `(?:${first}|${second})${count}`),
    ),
  }));
  const frame = fc.constantFrom("(?=)P", "P", "^(a|b.)P\\1");
  const property = fc.property(
    pattern,
    frame,
    fc.string({ unit: fc.constantFrom(..."ab1 "), maxLength: 6 }),
    (inner, around, text) => {
      const source = around.replace("P", () => inner);
      expect(matches(source, text)).toBe(new RegExp(source, "u").test(text));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ["^(?=.*[A-Z])(?=.*\\d)[\\w-.]{8,}$", "Pass-word1", "password1"],
  ["^(?!.*(.)\\1\\1)", "aabb", "abbb"],
  ["(?i)\\A(?!admin)(?P<c>[a-z])(?P=c)\\Z", "Aa", "Ab"],
  ["^(?!\\_)\\p{Letter}{,2}$", "éß", "é1"],
  ["^(?=.)😀{2}$", "😀😀", "😀"],
  ["\\bber\\b", "é ber", "uber"],
])("%s matches %j, and not %j", (source, valid, invalid) => {
  expect([matches(source, valid), matches(source, invalid)]).toEqual([true, false]);
});

test.each(["^(?=a)(a+)+$", "(?=.*x)", "^((?!b).)*$", "[a-z]{1,2048}x"])(
  "%s takes steps in step with the text",
  (source) => {
    let steps = 0;
    matches(source, `${"a".repeat(20_000)}b`, (more) => {
      steps += more;
    });
    expect(steps).toBeLessThan(20 * 20_000);
  },
);
