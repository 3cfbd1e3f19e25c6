import { describe, expect, test } from "vitest";
import { intentOf } from "../guard/intent.ts";
import { verdictOn } from "../guard/judge.ts";
import { deriveChecks } from "../reports/derive-checks.ts";
import { createValidator } from "../validator/index.ts";
import { isRejection } from "./attempts.ts";
import { gateStates, withChecks } from "./gate-states.ts";

const tools = [
  { name: "bare", requires: [] },
  { name: "empty", parameters: { type: "object", properties: {}, required: [], description: "None" } },
  { name: "closed", parameters: { type: "object", additionalProperties: false } },
  {
    name: "typed",
    parameters: { properties: { a: { type: "string" } } },
    requires: ["bare"],
    aliases: ["t"],
  },
];
const intents = [{ name: "read", patterns: ["read"], allowedTools: ["bare", "typed"] }];
const LETTERS = {
  passed: "P",
  failed: "F",
  "not reached": "-",
  off: "O",
  "nothing to check": ".",
  "not recorded": "?",
};

/** The states of the name, intent, arguments and order gates: as recorded, and as derived for version 0.1.0. */
function statesOf(name, context, policy = {}) {
  const validator = createValidator({ tools, intents, policy });
  const verdict = verdictOn(validator, { callId: "a", name, arguments: {} }, context);
  const { checked, ...released } = verdict;
  const events = [{ type: "run-started", policy }, intentOf(validator, context), released];
  return [verdict, withChecks(events, deriveChecks(events, tools))[2]].map((event) => {
    const states = Object.fromEntries(gateStates(event, validator.policy.gates));
    return ["name", "intent", "arguments", "order"].map((gate) => LETTERS[states[gate]]).join("");
  });
}

describe("a gate passes only when it had something to check", () => {
  test.each([
    ["P...", "bare", {}],
    ["P...", "empty", { objective: "Hello" }],
    ["P.P.", "empty", {}, { unknownArguments: "reject" }],
    ["P.P.", "closed", {}],
    ["PP..", "bare", { objective: "read it" }],
    ["PPPP", "typed", { objective: "read it", succeeded: ["bare"] }],
    ["P.PF", "typed", {}],
    ["PF--", "empty", { objective: "read it" }],
    ["F---", "absent", {}],
    ["POOO", "typed", { objective: "read it" }, { gates: { intent: false, arguments: false, order: false } }],
  ])("%s for %s in %j", (expected, name, context, policy) => {
    expect(statesOf(name, context, policy)).toEqual([expected, expected]);
  });

  test("what an old run does not tell gets no tick", () => {
    expect(statesOf("t", {}, { repairNames: true })).toEqual(["P.PF", "P??F"]);
  });
});

test("the library's verdict says nothing of it", () => {
  expect(createValidator({ tools }).check({ name: "bare" })).toStrictEqual({
    ok: true,
    call: { name: "bare", arguments: {} },
    repairs: [],
    warnings: [],
  });
});

test("a value that could not be checked has no tick, and a call that only lacks approval is no rejection", () => {
  const validator = createValidator({
    tools: [{ name: "refund", parameters: { properties: { order_id: { type: "string" } } } }],
    rules: [{ name: "always", tools: ["refund"], when: "true", action: "ask" }],
  });
  const messages = [{ role: "user", content: [{ type: "image_url", image_url: { url: "data:," } }] }];
  const call = { callId: "c", name: "refund", arguments: { order_id: "ORD-1042" } };
  for (const isObserved of [false, true]) {
    const event = verdictOn(validator, call, { messages }, isObserved);
    expect(Object.fromEntries(gateStates(event, validator.policy.gates))).toMatchObject({
      values: "could not check",
      rules: "asks for approval",
    });
    expect(isRejection(event)).toBe(false);
  }
});
