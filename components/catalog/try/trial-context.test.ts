import { expect, test } from "vitest";
import { createValidator } from "@/lib/validator/index.ts";
import { trialContext } from "./trial-context.ts";

const validator = createValidator({
  tools: [
    { name: "log_in" },
    { name: "refund", parameters: { properties: { order_id: {} } }, requires: ["log_in"] },
  ],
  rules: [
    { name: "first", tools: ["refund"], when: '!calls.exists(c, c.name == "log_in")', action: "retry" },
  ],
});

test.each([
  [{}, undefined],
  [{ message: "Refund ORD-7" }, undefined],
  [{ results: '{"order_id": "ORD-7"}' }, undefined],
  [{ message: "Refund it" }, "values"],
  [{ results: '{"order_id": "ORD-8"}' }, "values"],
])("after %j, a trial is stopped at the gate %s", (typed, gate) => {
  const context = trialContext({
    instructions: "",
    message: "",
    results: "",
    succeeded: ["log_in"],
    ...typed,
  });
  expect(validator.check({ name: "refund", arguments: { order_id: "ORD-7" } }, context).gate).toBe(gate);
});
