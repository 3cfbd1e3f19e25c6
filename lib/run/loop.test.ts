import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../base/limits.ts";
import { timelineOf } from "../events/timeline.ts";
import { SERVER_KINDS } from "../models/testing/provider-server.ts";
import { eventSchema } from "../modes/events.ts";
import { object } from "../validator/testing/fixtures.ts";
import { BUILTINS } from "../workspace/builtins.ts";
import { runToEnd } from "./testing/harness.ts";
import { call, calling, DONE, fates, play, resultsIn, scriptedProvider } from "./testing/scripted.ts";

const builtin = (name) => ({ name, ...BUILTINS[name], behavior: { type: "builtin", name } });
const mock = (name, response, rest = {}) => ({
  name,
  behavior: { type: "mock", responses: [response] },
  ...rest,
});

const tools = [
  builtin("calculate"),
  builtin("read_file"),
  builtin("write_file"),
  mock("git_status", { result: "clean" }),
  mock("git_push", { result: "pushed" }, { requires: ["git_status"] }),
  mock("deploy", { result: "live" }, { needsApproval: true, parameters: object({ "copies?": "integer" }) }),
  mock("run_tests", { error: "2 failed" }),
  mock("slow", { delayMs: 600_000 }),
];
const intents = [
  { name: "calculation", patterns: ["calculate"], allowedTools: ["calculate"] },
  { name: "git", patterns: ["branch"], allowedTools: ["git_*"], onViolation: "retry" },
];
const workspace = { tools, intents };
const withPolicy = (policy) => ({ ...workspace, policy });
const invented = (count) => Array.from({ length: count }, (_, n) => calling(`invented_${n}`));

describe("a wrong name", () => {
  test("is rejected, answered with the feedback, retried and recovered from", async () => {
    const run = await play(workspace, [
      calling("git_staus"),
      calling("git_status"),
      { reasoning: "So.", text: "Clean." },
    ]);
    const [wrong, right] = run.attempts;
    expect(run.events.map(({ type }) => type).filter((type) => !type.endsWith("-delta"))).toEqual([
      ...["run-started", "intent-classified"],
      ...["step-started", "step-finished", "call-proposed", "call-rejected"],
      ...[
        "step-started",
        "step-finished",
        "call-proposed",
        "call-accepted",
        "tool-started",
        "tool-succeeded",
      ],
      ...["step-started", "step-finished", "run-ended"],
    ]);
    expect(run.events.map((event) => eventSchema.safeParse(event).error).filter(Boolean)).toEqual([]);
    expect(wrong.verdict.suggestions[0].name).toBe("git_status");
    expect(wrong.verdict.ranking.candidates).toHaveLength(tools.length);
    expect(right.proposed.retryOf).toBe(wrong.proposed.callId);
    expect(resultsIn(run.sent[2])).toEqual([wrong.verdict.feedback, "clean"]);
    expect(run.requests.map(({ http }) => http.body.messages)).toEqual(run.sent);
    expect(run.end).toMatchObject({ status: "completed", reason: "answered" });

    const streamed = timelineOf(run.events.slice(0, -2)).steps.at(-1);
    expect(streamed).toMatchObject({ text: "Clean.", reasoning: "So." });
  });

  test("can be injected into a model that made none, as many times as asked", async () => {
    const script = [calling("git_status"), calling("git_status"), calling("git_status"), DONE];
    const run = await play(workspace, script, { fault: { kind: "typo", times: 2 } });
    expect(fates(run)).toEqual(["call-rejected", "call-rejected", "tool-succeeded"]);
    expect(run.attempts[0].proposed.injected).toMatchObject({
      kind: "typo",
      original: { name: "git_status" },
    });
  });
});

describe("parallel calls", () => {
  test("run when valid, and are all answered in order", async () => {
    const calls = [
      call("calculate", { expression: "100+50" }),
      call("git_staus"),
      call("read_file"),
      call("git_status"),
    ];
    const retries = [call("read_file", { path: "a" }), call("git_status")];
    const run = await play({ ...workspace, files: { a: "text" } }, [{ calls }, { calls: retries }, DONE]);
    expect(fates(run).slice(0, 4)).toEqual([
      "tool-succeeded",
      "call-rejected",
      "call-rejected",
      "tool-succeeded",
    ]);
    expect(resultsIn(run.sent[1])).toEqual(
      ["150", "does not exist", "missing required", "clean"].map((text) => expect.stringContaining(text)),
    );
    const proposals = run.attempts.map(({ proposed }) => proposed);
    expect(proposals.slice(4).map(({ retryOf }) => retryOf)).toEqual([
      proposals[2].callId,
      proposals[1].callId,
    ]);
  });
});

describe("the retry budget", () => {
  test.each([0, 3])("of %i allows one attempt more, whatever the names", async (maxRetries) => {
    const run = await play(withPolicy({ maxRetries }), invented(9));
    expect(run.attempts).toHaveLength(maxRetries + 1);
    expect(run.end).toMatchObject({ status: "failed", reason: "retries-exhausted" });
  });

  test("counts steps rather than calls, and starts again after a step without a rejection", async () => {
    const several = { calls: [call("a"), call("b"), call("c")] };
    const run = await play(withPolicy({ maxRetries: 1 }), [several, calling("git_status"), several, DONE]);
    expect(run.end.status).toBe("completed");
  });

  test("is not charged for failed executions", async () => {
    const run = await play(withPolicy({ maxRetries: 0 }), [calling("run_tests"), calling("run_tests"), DONE]);
    expect(run.end.status).toBe("completed");
  });
});

describe("the third identical failure", () => {
  test.each([
    [
      "a rejection, however its JSON is spelled",
      ['{"a":1,"b":2}', '{"b": 2, "a": 1}', "{'a': 1, 'b': 2}"].map((text) => calling("shell", text)),
    ],
    ["a failed execution", Array(3).fill(calling("run_tests"))],
  ])("ends the run sooner: %s", async (_, script) => {
    const run = await play(withPolicy({ maxRetries: 10 }), script);
    expect(run.end).toMatchObject({ status: "failed", reason: "repeated-failure" });
  });

  test("is found among other failures", async () => {
    const script = ["a", "b", "a", "b", "a"].map((name) => calling(name));
    expect((await play(withPolicy({ maxRetries: 10 }), script)).end.reason).toBe("repeated-failure");
  });

  test("does not count across progress", async () => {
    const round = [calling("run_tests"), calling("write_file", { path: "a", content: "b" })];
    expect((await play(workspace, [...round, ...round, ...round, DONE])).end.status).toBe("completed");
  });
});

test("a run ends at the step limit", async () => {
  const run = await play(workspace, () => calling("git_status"));
  expect(run.timeline.steps).toHaveLength(LIMITS.steps);
  expect(run.end).toMatchObject({ status: "failed", reason: "step-limit" });
});

describe("intents", () => {
  test("a rule that aborts ends the run, and the valid call beside the violation does not run", async () => {
    const calls = [call("calculate", { expression: "1" }), call("git_status")];
    const run = await play(workspace, [{ calls }], { prompt: "Calculate 1" });
    expect(fates(run)).toEqual(["call-accepted", "call-rejected"]);
    expect(run.end).toMatchObject({
      status: "failed",
      reason: "aborted",
      message: run.attempts[1].verdict.feedback,
    });

    const next = await play(workspace, [DONE], { past: [run.timeline] });
    expect(resultsIn(next.sent[0])[0]).toContain("was not run");
  });

  test("a rule that retries lets the model choose again", async () => {
    const run = await play(workspace, [calling("deploy"), calling("git_status"), DONE], {
      prompt: "Which branch?",
    });
    expect(fates(run)).toEqual(["call-rejected", "tool-succeeded"]);
  });

  test("a follow-up visibly keeps the intent, even past a run that was stopped before it had one", async () => {
    const first = await play(workspace, [DONE], { prompt: "Calculate it" });
    expect(first.timeline.intent).toMatchObject({ intent: "calculation", carried: false });
    const stopped = timelineOf([
      first.events[0],
      { type: "run-ended", status: "stopped", reason: "stopped", at: 0 },
    ]);

    const run = await play(workspace, [calling("git_status")], {
      prompt: "yes, do it",
      past: [first.timeline, stopped],
    });
    expect(run.timeline.intent).toMatchObject({
      intent: "calculation",
      allowedTools: ["calculate"],
      carried: true,
    });
    expect(run.end.reason).toBe("aborted");

    const changed = await play(workspace, [DONE], { prompt: "Which branch?", past: [run.timeline] });
    expect(changed.timeline.intent).toMatchObject({ intent: "git", carried: false });
  });
});

describe("a conversation", () => {
  test("carries its messages, files and successes into later turns, and into no other conversation", async () => {
    const calls = [call("write_file", { path: "notes.txt", content: "kept" }), call("git_status")];
    const first = await play({ ...workspace, instructions: "Be brief." }, [{ calls }, DONE], {
      prompt: "First",
    });
    expect(first.sent[0][0]).toEqual({ role: "system", content: "Be brief." });

    const script = [{ calls: [call("read_file", { path: "notes.txt" }), call("git_push")] }, DONE];
    const second = await play(workspace, script, { past: [first.timeline] });
    expect(second.sent[0].map(({ role }) => role)).toEqual([
      "user",
      "assistant",
      "tool",
      "tool",
      "assistant",
      "user",
    ]);
    expect(resultsIn(second.sent[1]).slice(2)).toEqual([expect.stringContaining("kept"), "pushed"]);
    expect(fates(await play(workspace, script))).toEqual(["tool-failed", "call-rejected"]);
  });

  test.each(SERVER_KINDS)("that went badly can go on with %s", async (kind) => {
    const calls = [
      call("$READ FILE<|x|>"),
      call("read_file", '{"path": "a'),
      call("read_file", "[1]"),
      call("x".repeat(300)),
    ];
    const first = await play(withPolicy({ maxRetries: 0 }), [{ calls }]);
    expect(first.end.reason).toBe("retries-exhausted");
    const second = await play(workspace, [calling("git_status"), DONE], { kind, past: [first.timeline] });
    expect([fates(second), second.answer]).toEqual([["tool-succeeded"], "Done."]);
  });

  test("replays a repaired call as it ran, while the timeline keeps it as it came", async () => {
    const run = await play(workspace, [calling("calculate", "{'expression': 1.50}"), DONE]);
    expect(run.attempts[0].proposed.arguments).toBe("{'expression': 1.50}");
    expect(run.sent[1][1].tool_calls[0].function.arguments).toBe('{"expression":"1.50"}');
  });
});

describe("approval", () => {
  const script = [{ calls: [call("deploy", { copies: "2" }), call("git_status"), call("deploy")] }, DONE];

  test("is asked for each call, with the arguments that will run", async () => {
    const execute = vi.fn(async () => ({ ok: true, result: "ok", mocked: true }));
    const run = await play(workspace, script, { execute });
    expect(run.attempts.map(({ approval }) => approval?.arguments)).toEqual([{ copies: 2 }, undefined, {}]);
    expect(execute.mock.calls.map(([tool, args]) => [tool.name, args])).toEqual([
      ["deploy", { copies: 2 }],
      ["git_status", {}],
      ["deploy", {}],
    ]);
  });

  test("when denied runs nothing, tells the model and costs no retry", async () => {
    const run = await play(withPolicy({ maxRetries: 0 }), script, { approve: false });
    expect(fates(run)).toEqual(["approval-denied", "tool-succeeded", "approval-denied"]);
    expect(resultsIn(run.sent[1])[0]).toContain("The user denied the call to 'deploy'");
    expect(run.end.status).toBe("completed");
  });

  test("is not asked for a call that is rejected", async () => {
    const run = await play(workspace, [calling("deploy", { copies: "many" }), DONE]);
    expect(run.attempts[0].approval).toBeUndefined();
  });
});

describe("execution", () => {
  test("that fails is fed back with the error, the arguments and the ways on", async () => {
    const failing = [mock("read_file", { error: "file not found: {path}" })];
    const run = await play({ tools: failing }, [
      calling("read_file", { path: "/a.txt", lines: [1, 2] }),
      DONE,
    ]);
    expect(resultsIn(run.sent[1])).toEqual([
      `Tool execution failed: read_file
Error details: file not found: /a.txt
Tool name: read_file
Arguments: {"path": "/a.txt", "lines": [1, 2]}

You can try:
1. Retry with different parameters
2. Use a different tool
3. Modify your approach`,
    ]);
  });

  test("and denial use the policy's templates", async () => {
    const templates = { failed: "{name}/{error}/{arguments}", denied: "No {name}." };
    const run = await play(
      withPolicy({ templates }),
      [{ calls: [call("run_tests"), call("deploy")] }, DONE],
      { approve: false },
    );
    expect(resultsIn(run.sent[1])).toEqual(["run_tests/2 failed/{}", "No deploy."]);
  });

  test.each([
    ["heeds its signal", undefined],
    ["ignores its signal", () => new Promise(() => {})],
  ])("times out when the tool is slow and %s", async (_, execute) => {
    const run = await play(withPolicy({ toolTimeoutMs: 20 }), [calling("slow"), DONE], { execute });
    expect(run.attempts[0].outcome).toMatchObject({ timedOut: true, error: "timed out after 20 ms" });
    expect(run.end.status).toBe("completed");
  });

  test("of a tool with no behaviour is labelled as a mock", async () => {
    const run = await play({ tools: [{ name: "plain" }] }, [calling("plain"), DONE]);
    expect(run.attempts[0].outcome).toMatchObject({ type: "tool-succeeded", mocked: true });
  });
});

describe("stopping", () => {
  test("hangs up on the model", async () => {
    const controller = new AbortController();
    const server = await scriptedProvider([{ text: "Well", end: "hang" }]);
    const run = runToEnd(workspace, "Go", { model: server.model, signal: controller.signal });
    await vi.waitUntil(() => server.requests.length > 0, 10_000);
    controller.abort();
    await expect(run).rejects.toThrow(/abort/i);
    await server.requests[0].closed;
  });

  test("cancels the running tool, and starts no other", async () => {
    const controller = new AbortController();
    const execute = vi.fn(() => new Promise(() => controller.abort()));
    const run = play(workspace, [{ calls: [call("slow"), call("git_status")] }], {
      execute,
      signal: controller.signal,
    });
    await expect(run).rejects.toThrow(/abort/i);
    expect(execute.mock.calls.map(([, , { signal }]) => signal.aborted)).toEqual([true]);
  });
});

test("with the gates off, bad calls reach their tools and fail there", async () => {
  const gates = { name: false, intent: false, arguments: false, order: false };
  const calls = [call("invented"), call("read_file"), call("git_push")];
  const run = await play(withPolicy({ gates }), [{ calls }, DONE], { prompt: "Calculate" });
  expect(fates(run)).toEqual(["tool-failed", "tool-failed", "tool-succeeded"]);
  expect(run.attempts[0].outcome.error).toBe("no such tool");
});

test("a tool that was renamed on the wire has that name in all that the model reads", async () => {
  const renamed = { tools: [mock("math.sum", { error: "overflow" }), { name: "on_mail", kind: "trigger" }] };
  const run = await play(renamed, [calling("math_summ"), calling("math_sum"), DONE]);
  expect(run.server.requests[0].body.tools.map((tool) => tool.function.name)).toEqual(["math_sum"]);
  expect(resultsIn(run.sent[2])).toEqual([
    expect.stringContaining("• math_sum"),
    expect.stringContaining("failed: math_sum"),
  ]);
  expect(JSON.stringify(run.sent)).not.toContain("math.sum");
  expect(run.attempts[1].outcome.name).toBe("math.sum");
});

describe("a provider", () => {
  const busy = (status) => ({ status, headers: { "retry-after": "0" } });
  const halfway = (end) => ({ text: "Pushing", ...calling("git_push"), end });

  test("that is busy is asked again, visibly", async () => {
    const run = await play(workspace, [busy(429), busy(500), DONE]);
    expect(run.timeline.steps[0].retries.map(({ error }) => error.code)).toEqual([
      "rate-limited",
      "server-error",
    ]);
    expect(run.answer).toBe("Done.");
  });

  test.each([
    ["rate-limited", Array(3).fill(busy(429))],
    ["unauthorized", [{ status: 401 }]],
    ["cut-off", [halfway("cut")]],
    ["cut-off", [halfway("early")]],
    ["timeout", [halfway("hang")], { timeoutMs: 1000 }],
  ])(
    "that fails (%s) ends the run, runs nothing of that reply and loses nothing",
    async (code, failure, model) => {
      const run = await play(workspace, [calling("git_status"), ...failure], { model });
      expect(run.timeline.steps[1].end.error.code).toBe(code);
      expect(run.end).toMatchObject({ status: "failed", reason: "model-error" });
      expect(fates(run)).toEqual(["tool-succeeded"]);

      const next = await play(workspace, [DONE], { past: [run.timeline] });
      expect(resultsIn(next.sent[0])).toEqual(["clean"]);
      expect(JSON.stringify(next.sent)).not.toContain("Pushing");
    },
  );

  test("that is down is named", async () => {
    const server = await scriptedProvider([]);
    await server.close();
    const { timeline } = await runToEnd(workspace, "Go", { model: server.model });
    expect(timeline.end.message).toContain(`Could not reach ${new URL(server.baseUrl).origin}`);
  });

  test("that runs out of tokens before the arguments begin has not called with none", async () => {
    const run = await play(workspace, [{ ...calling("git_status", ""), truncated: true }]);
    expect([fates(run), run.end.status]).toEqual([[], "failed"]);
  });

  test("that runs out of tokens in its answer is said to have", async () => {
    expect((await play(workspace, [{ text: "Half", truncated: true }])).end.message).toContain(
      "output limit",
    );
  });
});
