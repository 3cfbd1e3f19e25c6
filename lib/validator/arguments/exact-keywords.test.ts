import { expect, test } from "vitest";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { checkArguments, object } from "../testing/fixtures.ts";

const ID = "1234567890123456789";
const NEXT = "1234567890123456790";
const check = (schema, json) => checkArguments(object({ v: parseExact(schema) }), `{"v":${json}}`);

test.each([
  ['{"type":"integer"}', ID, "1.00000000000000000001"],
  ['{"type":"number","maximum":500}', "499.99999999999999999", "500.00000000000000001"],
  [`{"enum":[${ID}]}`, ID, NEXT],
  [`{"const":{"id":${ID}}}`, `{"id":${ID}}`, `{"id":${NEXT}}`],
  [`{"exclusiveMaximum":${NEXT},"maxLength":${NEXT}}`, ID, NEXT],
  [`{"minimum":${NEXT}}`, NEXT, ID],
  ['{"multipleOf":10}', NEXT, ID],
  ['{"uniqueItems":true}', `[${ID},${NEXT}]`, `[${ID},${ID}]`],
  ['{"type":["number","null"]}', "0.1000000000000000000001", `[${ID}]`],
])("%s takes %s with all its digits, and refuses %s", (schema, valid, invalid) => {
  const { call, warnings } = check(schema, valid);
  expect([stringifyExact(call?.arguments), warnings]).toEqual([`{"v":${valid}}`, []]);
  expect(check(schema, invalid).code).toBe("invalid-arguments");
});

test("feedback quotes every digit", () => {
  expect(check(`{"maximum":${ID}}`, NEXT).issues[0].message).toBe(`expected a number <= ${ID}, got ${NEXT}`);
  expect(check('{"type":"object"}', ID).issues[0].message).toBe(`expected object, got number ${ID}`);
});

test("a repair elsewhere changes no digit", () => {
  const schema = object({ user_id: "integer", n: "integer" });
  const { call } = checkArguments(schema, `{arguments: {userId: ${ID}, n: "1",}}`);
  expect(call.arguments.n).toBe(1);
  expect(`${call.arguments.user_id}`).toBe(ID);
});

test("an object is refused when its caller may have rounded a number", () => {
  const passes = (args) => checkArguments({}, args).ok;
  expect([JSON.parse(`{"v":[${ID}]}`), parseExact(`{"v":[${ID}]}`), { v: 6.022e23 }].map(passes)).toEqual([
    false,
    true,
    true,
  ]);
});

test.each(["1e999", "1e-999"])("%s is out of range, and refused", (json) => {
  expect(check("{}", json).code).toBe("malformed-arguments");
});
