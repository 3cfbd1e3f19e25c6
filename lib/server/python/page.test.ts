import { expect, test, vi } from "vitest";
import { scriptedProvider } from "../../run/testing/scripted.ts";
import { sharedServices } from "../open-services.ts";
import { ok, outcome, settled, useApp } from "../testing/app.ts";
import { eventsOf, newWorkspace, run } from "../testing/runs.ts";
import { PAGE_LEASE_MS } from "./deadline.ts";

useApp();

const waiting = (request = {}) => run({ mode: "code", prompt: "Show the git status", ...request });
const codeOf = ({ id }) => `/api/runs/${id}/steps/1/code`;
const CALL = { type: "call", claim: "a", index: 0, call: { name: "git_status", arguments: "{}" } };

async function claimed(request) {
  const started = await waiting(request);
  await ok("POST", codeOf(started), { type: "claim", claim: "a" });
  return settled(started.id);
}

/** Moves the clock on, with a heartbeat of the server's before and after. */
async function pass(ms) {
  const { keeper } = await sharedServices();
  await keeper.beat();
  const later = Date.now() + ms;
  vi.spyOn(Date, "now").mockReturnValue(later);
  await keeper.beat();
}

test("of many tabs, one gets the code, and it is never handed out again", async () => {
  const started = await waiting();
  const claim = (name) => outcome("POST", codeOf(started), { type: "claim", claim: String(name) });
  const outcomes = await Promise.all(Array.from({ length: 20 }, (_, index) => claim(index)));
  expect(outcomes.filter((each) => each === "200")).toHaveLength(1);
  await settled(started.id);
  expect(await claim("late")).toBe("409 not-waiting");
  expect(await outcome("POST", codeOf(started), CALL)).toBe("409 not-waiting");
});

test("a tool request that is sent twice runs once", async () => {
  const started = await claimed();
  await ok("POST", codeOf(started), CALL);
  await settled(started.id);
  expect(await outcome("POST", codeOf(started), CALL)).toBe("409 not-waiting");
  expect(eventsOf(await settled(started.id), "tool-succeeded")).toHaveLength(1);
});

test("a result cannot slip past an open approval, or be both a success and a failure", async () => {
  const started = await claimed();
  await ok("POST", codeOf(started), { ...CALL, call: { name: "deploy", arguments: "{}" } });
  await settled(started.id);
  const result = { format: "text", text: "a" };
  const send = (findings) =>
    outcome("POST", codeOf(started), { type: "result", claim: "a", report: { findings, result } });
  expect(await send([])).toBe("409 not-waiting");
  expect(await send([{ code: "exception", message: "" }])).toBe("400 invalid-request");
});

test("a call that the intent forbids ends the run, whatever the code would catch", async () => {
  const workspaceId = await newWorkspace({
    intents: [{ name: "git", patterns: ["git"], allowedTools: ["slow"] }],
  });
  const started = await claimed({ workspaceId });
  await ok("POST", codeOf(started), CALL);
  expect((await settled(started.id)).events.at(-1)).toMatchObject({ status: "failed", reason: "aborted" });
});

test("a run lives while its page attends, and is interrupted when it no longer does", async () => {
  const { id } = await claimed();
  for (let beats = 0; beats < 3; beats++) {
    await ok("POST", `/api/runs/${id}/code/attend`);
    await pass(PAGE_LEASE_MS / 2);
  }
  expect((await settled(id)).status).toBe("waiting");
  await pass(PAGE_LEASE_MS);
  expect((await settled(id)).events.at(-1)).toMatchObject({
    status: "interrupted",
    message: expect.stringContaining("stopped answering"),
  });
});

test("with no page a run ends, a question about the tools is still answered, and chat goes on waiting", async () => {
  const runs = [
    await waiting(),
    await waiting({ prompt: "What tools are available?" }),
    await run({ prompt: "Call deploy" }),
  ];
  await pass(PAGE_LEASE_MS + 1_000);
  const [plain, query, chat] = await Promise.all(runs.map(({ id }) => settled(id)));
  expect([plain.status, query.status, chat.status]).toEqual(["interrupted", "completed", "waiting"]);
  expect(eventsOf(query, "code-fallback")[0].why).toContain("No browser tab");
  expect(await outcome("POST", `/api/runs/${chat.id}/code/leave`)).toBe("400 invalid-request");
});

test("a real model is offered no tools, and markup in its code stays code", async () => {
  const code = `_result = '<tool_call>{"name": "deploy", "arguments": {}}</tool_call>'`;
  const provider = await scriptedProvider([{ text: code }]);
  const { events } = await waiting({ model: provider.model });
  expect(events.at(-1)).toMatchObject({ type: "code-requested", code });
  expect(provider.requests[0].body.tools).toBeUndefined();
  expect(provider.requests[0].body.messages[0].content).toContain("To list the tools:\n```python");
});
