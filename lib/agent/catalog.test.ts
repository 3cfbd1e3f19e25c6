import { expect, test } from "vitest";
import { callableIn } from "../dialects/chat/request.ts";
import { exportCatalog } from "../exports/formats.ts";
import { agentCatalog } from "./catalog.ts";

test.each(["openai-chat", "openai-responses", "anthropic"])(
  "tools exported as %s are traced back, though their names clash",
  (format) => {
    const names = ["math.sum", "math_sum", "math sum", "mail.send"];
    const tools = [...names.map((name) => ({ name, group: name })), { name: "mail/send", kind: "trigger" }];
    const offered = JSON.parse(exportCatalog(tools, format).text).map((tool) => tool.function ?? tool);
    expect(agentCatalog({ tools }, offered).config.tools.map(({ group }) => group)).toEqual(names);
  },
);

const named = (...names) => names.map((name) => ({ name }));

test.each([
  [["fs__delete_file"], true],
  [["mcp__fs__deleteFile"], true],
  [["fs.delete_file"], true],
  [["fs/delete_file"], true],
  [["fs-delete_file"], true],
  [["fs_delete_file", "fs_read_file"], true],
  [["fs__delete_file", "s3__delete_file"], true],
  [["deleteFile", "delete_file"], true],
  [["drop_table"], true],
  [["fs_delete_file"], true],
  [["undo_delete_file"], false],
  [["can_delete_file"], false],
  [["preview_delete_file"], false],
  [["undelete_file"], false],
  [["fs__undelete_file"], false],
  [["tmp__delete_file"], false],
  [["cache__drop_table"], false],
])("of %j, approval and call rules cover the first: %s", (names, expected) => {
  const guarded = named("delete_file", "db__drop_table").map((tool) => ({ ...tool, needsApproval: true }));
  const rules = [{ name: "never", tools: ["delete_file", "db__*"], when: "true", action: "retry" }];
  const { config, toolbox } = agentCatalog(
    { tools: [...guarded, { name: "tmp__delete_file" }], rules },
    named(...names),
  );
  expect(toolbox.validator.check({ name: names[0] }).code).toBe(expected ? "rule-violation" : undefined);
  expect(config.tools[0].needsApproval ?? false).toBe(expected);
});

test("a condition follows a tool to the agent's name for it", () => {
  const when = 'tool == "pay.refund" && calls.exists(c, c.name == "close")';
  const workspace = {
    tools: named("pay.refund", "close"),
    rules: [{ name: "late", tools: ["*"], when, action: "retry" }],
  };
  const { validator } = agentCatalog(workspace, named("refund", "crm__close")).toolbox;
  expect(validator.check({ name: "refund" }, { succeeded: ["crm__close"] }).code).toBe("rule-violation");
  expect(validator.check({ name: "refund" }, { succeeded: [] }).ok).toBe(true);
});

test("a tool with a namespace takes its namesake's prerequisites and intents", () => {
  const workspace = {
    tools: [{ name: "add" }, { name: "commit", requires: ["add"] }, { name: "push" }],
    intents: [{ name: "save", patterns: ["save"], allowedTools: ["add", "comm*"] }],
  };
  const { toolbox, conversationOf } = agentCatalog(
    workspace,
    named("a__add", "b__add", "b__commit", "b__push"),
  );
  const codeAfter = (done, name) => {
    const messages = [
      { role: "user", text: "Save it" },
      { role: "assistant", text: "", calls: [{ id: "1", name: done, arguments: "{}" }] },
      { role: "tool", callId: "1", text: "done" },
    ];
    return toolbox.validator.check({ name }, conversationOf(messages).context()).code;
  };
  expect(codeAfter("a__add", "b__commit")).toBe("missing-prerequisite");
  expect(codeAfter("b__add", "b__commit")).toBeUndefined();
  expect(codeAfter("b__add", "b__push")).toBe("intent-violation");
});

test.each(["refund", "shop__refund"])("both schemas apply to a parameter of %s", (name) => {
  const limited = {
    $defs: { money: { type: "number", maximum: 500 } },
    properties: { amount: { $ref: "#/$defs/money" }, reason: { type: "string" }, clerk: { type: "string" } },
    required: ["clerk"],
    additionalProperties: false,
  };
  const own = { properties: { amount: { type: "number", minimum: 1 }, reason: {}, note: {} } };
  const { validator } = agentCatalog({ tools: [{ name: "refund", parameters: limited }] }, [
    { name, parameters: own },
  ]).toolbox;
  const issuesOf = (args) => validator.check({ name, arguments: args }).issues?.map(({ path }) => path);
  expect(issuesOf({ amount: 500, reason: null, note: "x" })).toBeUndefined();
  for (const amount of [900, "900", 0]) expect(issuesOf({ amount })).toEqual(["/amount"]);
});

test("the workspace can require a parameter that the agent's tool has", () => {
  const properties = { amount: {}, reason: {} };
  const workspace = { tools: [{ name: "refund", parameters: { properties, required: ["reason"] } }] };
  const { validator } = agentCatalog(workspace, [{ name: "refund", parameters: { properties } }]).toolbox;
  expect(validator.check({ name: "refund", arguments: { amount: 5 } }).issues).toMatchObject([
    { path: "/reason" },
  ]);
  expect(validator.check({ name: "refund", arguments: { reason: "late" } }).ok).toBe(true);
});

const choose = (name) => ({ type: "function", function: { name } });

test.each([
  [{}, ["read", "write"]],
  [{ tool_choice: "required" }, ["read", "write"]],
  [{ tool_choice: "none" }, []],
  [{ tool_choice: choose("read") }, ["read"]],
  [
    { tool_choice: { type: "allowed_tools", allowed_tools: { mode: "auto", tools: [choose("read")] } } },
    ["read"],
  ],
  [{ tool_choice: { type: "allowed_tools", tools: [{ type: "function", name: "read" }] } }, ["read"]],
  [{ tool_choice: "auto", allowed_tools: ["read"] }, ["read"]],
])("a request with %j may call %j, even with the intent gate off", (request, expected) => {
  const workspace = { tools: named("Read"), policy: { gates: { intent: false } } };
  const { validator } = agentCatalog(workspace, named("read", "write"), callableIn(request)).toolbox;
  expect(["read", "write"].filter((name) => validator.check({ name }).ok)).toEqual(expected);
  expect(validator.suggest("writ").length).toBe(expected.includes("write") ? 1 : 0);
});
