import { expect, test } from "vitest";
import { reportFor } from "../modes/reports.ts";
import { runToEnd } from "../run/testing/harness.ts";
import { assistant } from "../samples/assistant.ts";
import { codingAgent } from "../samples/coding-agent.ts";
import { framesOf } from "./frames.ts";

async function story(workspace, prompt, options) {
  const { events } = await runToEnd(workspace, prompt, options);
  return framesOf(
    events.map((event, index) => ({ ...event, seq: index + 1 })),
    reportFor(events),
  ).map(({ from, to, label }) => `${from} > ${to}: ${label}`);
}

test("a recovery goes from the model to the validator and back, and only then to the tool", async () => {
  expect(await story(codingAgent, "git status", { fault: { kind: "typo", name: "git_staus" } })).toEqual([
    "user > model: git status",
    "validator > validator: intent: coding",
    "model > validator: git_staus",
    "validator > model: name gate: no",
    "model > validator: git_status",
    "validator > tool: git_status",
    "tool > model: mocked result",
    "model > user: answer",
    "user > user: completed",
  ]);
});

test("a rejection that ends the run is not drawn as sent to the model", async () => {
  const frames = await story(assistant, "Calculate 1 + 1", { fault: { kind: "wrong-tool" } });
  expect(frames.slice(-2)).toEqual(["validator > user: intent gate: no", "user > user: failed"]);
});

test("a declined mission never reaches the model or a tool", async () => {
  expect((await story(assistant, "Calculate 1 + 1", { mode: "mission", approve: false })).join()).not.toMatch(
    /model|tool/,
  );
});
