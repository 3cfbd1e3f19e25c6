import { expect, test } from "vitest";
import { seededRandom } from "../../base/random.ts";
import { runToEnd } from "../../run/testing/harness.ts";
import { parameters, text } from "../../samples/define.ts";
import { supportDesk } from "../../samples/support-desk.ts";
import { optionsFor } from "../testing/ask.ts";
import { parseObject } from "./arguments.ts";
import { inventedValue } from "./values.ts";

/** Every way in which the arguments are damaged, over many seeds. */
function inventions(tool, json, { said = json, preferred } = {}) {
  const { prompt } = optionsFor(said, []);
  const seeds = Array.from({ length: 20 }, (_, seed) => seededRandom(seed));
  return [
    ...new Set(seeds.map((random) => inventedValue(tool, parseObject(json), { prompt, preferred }, random))),
  ];
}

const toolWith = (name, order_id) => ({ name, parameters: parameters({ order_id }) });
const ORDER = '{"order_id":"ORD-57204"}';

test("an id becomes a placeholder, the description's example or a near miss", () => {
  expect(inventions(toolWith("get_order", text("The id, e.g. ORD-12345")), ORDER)).toEqual(
    expect.arrayContaining([
      '{"order_id":"last_order_id"}',
      '{"order_id":"ORD-12345"}',
      expect.stringMatching(/ORD-5720[^4]/),
    ]),
  );
});

test("a tool that changes things gets a near miss only when its schema takes nothing else", () => {
  expect(inventions(toolWith("cancel_order", text("The id")), ORDER).join()).not.toContain("ORD-");
  for (const damaged of inventions(toolWith("cancel_order", { pattern: "^ORD-\\d+$" }), ORDER))
    expect(damaged).toMatch(/ORD-5720[^4]/);
});

test("a long number stays a number, with its other digits", () => {
  for (const damaged of inventions(
    toolWith("get_order", { type: "integer" }),
    '{"order_id":1234567890123456789}',
  ))
    expect(damaged).toMatch(/^{"order_id":123456789012345678[^9]}$/);
});

test("one address of several is replaced, and the rest stays", () => {
  expect(inventions({ name: "send" }, '{"mail":{"to":["kofi.m@x.test, nia.o@x.test"]}}').sort()).toEqual([
    '{"mail":{"to":["kofi.m@x.test, nia@example.com"]}}',
    '{"mail":{"to":["kofi@example.com, nia.o@x.test"]}}',
  ]);
});

test("a given value is used, unless the conversation has it", () => {
  const [tool, preferred] = [toolWith("get_order", text("The id")), "ORD-11"];
  expect(inventions(tool, ORDER, { preferred })).toEqual(['{"order_id":"ORD-11"}']);
  expect(inventions(tool, ORDER, { preferred, said: "ORD-11 or ORD-57204" }).join()).not.toContain("ORD-11");
});

test("the fault waits for a call that has a reference", async () => {
  const fault = { kind: "invented-value" };
  const { attempts } = await runToEnd(supportDesk, "Find the customer Nadia, then list her orders", {
    fault,
  });
  expect(attempts.map(({ proposed }) => proposed.injected?.kind)).toEqual([undefined, fault.kind, undefined]);
  expect(attempts[1].verdict.code).toBe("invented-value");
  expect(attempts[2].outcome.result.orders).toHaveLength(2);
});
