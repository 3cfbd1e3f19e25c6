import { expect, onTestFinished, test } from "vitest";
import { withToolgate } from "../ai-sdk/index.ts";
import { check } from "../cli/check/check.ts";
import { fileOf, printed } from "../cli/testing/run.ts";
import { createValidator } from "../exports/toolgate.ts";
import { startProvider } from "../models/testing/provider-server.ts";
import { ok, respond, settled, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";

useApp();

const parameters = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
const commitParameters = {
  type: "object",
  properties: { author_email: { type: "string" }, files: { type: "integer" } },
};
// Where a person could be asked, a call that lacks only a rule's approval is accepted and held.
const codeOf = ({ code, heldBy }) => code ?? (heldBy ? "needs-approval" : "ok");
const judged = ({ verdict, heldBy }) => codeOf({ ...verdict, heldBy });
const lastVerdict = ({ events }) => codeOf(events.findLast(({ type }) => /^call-(?:acc|rej)/.test(type)));

/** The verdict on a commit after `git_add` has answered with this result, by each way in which a call is judged. */
async function verdictsAfter(result, args, { policy, rules, commitArgs = {} }) {
  const commit = { name: "git_commit", arguments: JSON.stringify(commitArgs) };
  const behavior = { type: "mock", responses: [{ result }] };
  const config = {
    tools: [
      { name: "git_add", parameters, behavior },
      { name: "git_commit", parameters: commitParameters, requires: ["git_add"] },
    ],
    rules,
    policy: { maxRetries: 0, ...policy },
  };
  const add = { name: "git_add", arguments: JSON.stringify(args) };
  const text = typeof result === "string" ? result : JSON.stringify(result);
  const messages = [
    { role: "user", content: "Commit it" },
    { role: "assistant", tool_calls: [{ id: "a", type: "function", function: add }] },
    { role: "tool", tool_call_id: "a", content: text },
  ];
  const whole = [...messages, { role: "assistant", tool_calls: [{ id: "b", function: commit }] }];
  const tools = config.tools.map(({ name, parameters }) => ({
    type: "function",
    function: { name, parameters },
  }));
  const workspaceId = await newWorkspace(config);
  const path = `/api/workspaces/${workspaceId}`;
  const recheck = async ({ id }, step) =>
    judged(await ok("POST", `/api/runs/${id}/steps/${step}/check`, { call: commit }));
  const imported = async (body) =>
    settled((await ok("POST", `/api/run-imports?workspaceId=${workspaceId}`, body)).runs[0].id);

  const upstream = await startProvider("openai-compatible", () => ({
    calls: [{ ...commit, arguments: commitArgs }],
  }));
  onTestFinished(upstream.close);
  await ok("PATCH", `${path}/proxy`, {
    upstream: { provider: "openai-compatible", baseUrl: upstream.baseUrl },
  });
  const reply = await respond("POST", `${path}/v1/chat/completions`, { model: "m", messages, tools });
  await reply.text();
  const proxied = await settled(reply.headers.get("x-toolgate-run"));

  const wrapperEvents = [];
  const model = {
    specificationVersion: "v3",
    doGenerate: async () => ({
      content: [{ type: "tool-call", toolCallId: "b", toolName: commit.name, input: commit.arguments }],
      finishReason: { unified: "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
    }),
  };
  const part = { toolCallId: "a", toolName: "git_add" };
  await withToolgate(model, { ...config, onEvent: (event) => wrapperEvents.push(event) })
    .doGenerate({
      tools: tools.map((tool) => ({ type: "function", name: tool.function.name, inputSchema: {} })),
      prompt: [
        { role: "user", content: [{ type: "text", text: "Commit it" }] },
        { role: "assistant", content: [{ type: "tool-call", ...part, input: args }] },
        {
          role: "tool",
          content: [{ type: "tool-result", ...part, output: { type: "json", value: result } }],
        },
      ],
    })
    .catch((error) => expect(error.reason).toBe("retries-exhausted"));

  const [bare, withTools] = [await imported(whole), await imported({ messages: whole, tools })];
  const cli = await printed(() => check(fileOf(config), fileOf(whole), { json: true }));
  const verdicts = {
    library: codeOf(createValidator(config).check(commit, { messages })),
    route: judged(await ok("POST", `${path}/check`, { call: commit, context: { messages } })),
    check: codeOf(cli.json().results.at(-1).verdict),
    wrapper: lastVerdict({ events: wrapperEvents }),
    proxy: lastVerdict(proxied),
    import: lastVerdict(bare),
    "import with tools": lastVerdict(withTools),
    "re-check of the proxy": await recheck(proxied, 1),
    "re-check of an import": await recheck(bare, 2),
    "re-check of an import with tools": await recheck(withTools, 2),
  };
  // The Playground would not have run a call with bad arguments.
  if (!args.path) return verdicts;

  const { id } = await ok("POST", "/api/runs", {
    workspaceId,
    prompt: "Commit it",
    model: { provider: "manual" },
  });
  for (const [index, call] of [add, commit].entries()) {
    await settled(id);
    await ok("POST", `/api/runs/${id}/steps/${index + 1}/reply`, { calls: [call] });
  }
  return { ...verdicts, playground: lastVerdict(await settled(id)), "re-check": await recheck({ id }, 2) };
}

test.each([
  ["a good result", "Staged 1 file, 0 errors", { path: "a" }, "ok"],
  ["a good result of a call with bad arguments", "Staged", {}, "ok"],
  ["text that opens as an error", "Error: no such path", { path: "a" }, "missing-prerequisite"],
  ["a failing exit code", { exit_code: 128 }, { path: "a" }, "missing-prerequisite"],
  [
    "an error by a pattern",
    "Nothing staged",
    { path: "a" },
    "missing-prerequisite",
    { errorPatterns: ["^nothing"] },
  ],
])("every way of judging agrees after %s", async (_, result, args, code, policy = {}) => {
  const verdicts = await verdictsAfter(result, args, { policy });
  expect(Object.entries(verdicts).filter(([, each]) => each !== code)).toEqual([]);
});

const ruleThat = (action, when) => [
  { name: "Rule", tools: ["git_*"], when: `tool == "git_commit" && ${when}`, action },
];

test.each([
  ["a value from a result", { author_email: "Ada@shop.test" }, [], "ok"],
  ["an invented value", { author_email: "ada@example.com" }, [], "invented-value"],
  ["a call within a rule's limit", { files: 5 }, ruleThat("retry", "args.files > 5"), "ok"],
  ["a call past a rule's limit", { files: 6 }, ruleThat("retry", "args.files > 5"), "rule-violation"],
  [
    "a rule about earlier calls",
    {},
    ruleThat("retry", 'calls.exists(c, c.ok && c.args.path == "a" && c.result.contains("Staged"))'),
    "rule-violation",
  ],
  ["a rule that counts earlier calls", {}, ruleThat("retry", "size(calls) != 1"), "ok"],
  ["a rule that asks", { files: 6 }, ruleThat("ask", "args.files > 5"), "needs-approval"],
])("every way of judging agrees on %s", async (_, commitArgs, rules, code) => {
  const verdicts = await verdictsAfter("Staged for ada@shop.test", { path: "a" }, { commitArgs, rules });
  expect(Object.entries(verdicts).filter(([, each]) => each !== code)).toEqual([]);
});
