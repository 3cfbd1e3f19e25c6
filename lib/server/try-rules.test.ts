import { describe, expect, test } from "vitest";
import { supportDesk } from "../samples/support-desk.ts";
import { ok, respond, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";
import { tryRules } from "./try-rules.ts";

useApp();

const refund = {
  name: "pay_refund",
  parameters: { type: "object", properties: { amount: { type: "number" } } },
  requires: ["find"],
};
const limit = { name: "Limit", tools: ["pay_*"], when: "args.amount > 500", action: "ask" };
const once = { name: "Once", tools: ["*"], when: 'calls.exists(c, c.name == "pay_refund")', action: "abort" };
const callOf = (amount, more = {}) => ({
  name: "pay_refund",
  arguments: JSON.stringify({ amount }),
  ...more,
});

async function setUp(more = {}) {
  const id = await newWorkspace({ tools: [refund, { name: "find" }], rules: [limit, once], ...more });
  const path = `/api/workspaces/${id}`;
  const attempt = async (call, rules) =>
    (await ok("POST", `${path}/rules/try`, { calls: [call], rules, explain: true })).trials[0];
  return { path, attempt };
}

describe("trying rules", () => {
  test.each([
    [5, "run"],
    [900, "ask"],
    ["900", "ask"],
    [undefined, "ask"],
    ["lots", "invalid"],
  ])("gives the gates' own answer for an amount of %j", async (amount, outcome) => {
    const { path, attempt } = await setUp({ rules: [limit] });
    const call = callOf(amount);
    const { verdict } = await ok("POST", `${path}/check`, { call, context: { succeeded: ["find"] } });
    const trial = await attempt(call);
    expect([trial.outcome, trial.feedback]).toEqual([outcome, verdict.feedback]);
  });

  test("explains every rule, and names the strictest", async () => {
    const { attempt } = await setUp();
    expect(await attempt(callOf(900, { earlier: [callOf(900, { status: "pending" })] }))).toMatchObject({
      outcome: "abort",
      rule: "Once",
      findings: [
        { result: "matches", parts: expect.arrayContaining([{ text: "args.amount", value: "900" }]) },
        { result: "matches" },
      ],
    });
    expect((await attempt(callOf(undefined))).findings).toMatchObject([
      { result: "fails-closed", error: expect.stringContaining("args.amount") },
      { result: "passes" },
    ]);
  });

  test("reads unsaved rules, the intent and what earlier calls answered", async () => {
    const { attempt } = await setUp({ intents: [{ name: "chat", patterns: [".*"], allowedTools: [] }] });
    const rules = [
      { ...limit, when: 'intent == "chat" && calls.exists(c, c.ok && args.amount > c.result.total)' },
    ];
    const found = (status) => [{ name: "find", arguments: "{}", status, result: '{"total": 10}' }];
    const outcomeOf = async (more) => (await attempt(callOf(20, more), rules)).outcome;
    expect(await outcomeOf({ intent: "chat", earlier: found("succeeded") })).toBe("ask");
    expect(await outcomeOf({ intent: "chat", earlier: found("failed") })).toBe("run");
    expect(await outcomeOf({ earlier: found("succeeded") })).toBe("run");
  });
});

test("the support desk's saved examples pass", () => {
  const trials = tryRules(supportDesk, { calls: supportDesk.ruleTests.map(({ call }) => call) });
  expect(trials).toMatchObject(supportDesk.ruleTests.map(({ call, ...expected }) => expected));
});

describe("editing", () => {
  test("refuses a bad condition with its place, and a save over an unseen change", async () => {
    const { path } = await setUp();
    const save = async (edit) =>
      (await (await respond("PATCH", path, { edits: [{ type: "set-rules", ...edit }] })).json()).error;
    expect((await save({ rules: [{ ...limit, when: "args.amount > > 5" }] })).message).toMatch(
      /rules\[0\]\.when.*line 1, column 15/,
    );
    expect((await save({ rules: [], base: [limit] })).code).toBe("edit-conflict");
  });

  test("a renamed tool stays covered, and a deleted one keeps its rules", async () => {
    const ruleTests = [{ call: callOf(5, { earlier: [callOf(1, { status: "failed" })] }), outcome: "run" }];
    const { path } = await setUp({ ruleTests });
    const edit = (edit) => ok("PATCH", path, { edits: [edit] });
    const renamed = await edit({ type: "put-tool", base: refund, tool: { ...refund, name: "repay" } });
    expect(renamed).toMatchObject({
      rules: [{ tools: ["pay_*", "repay"] }, { tools: ["*"], when: 'calls.exists(c, c.name == "repay")' }],
      ruleTests: [{ call: { name: "repay", earlier: [{ name: "repay" }] } }],
    });
    expect((await edit({ type: "remove-tools", names: ["repay"] })).rules).toEqual(renamed.rules);
  });
});
