import { describe, expect, test } from "vitest";
import { readsAsError } from "../../conversation/errors.ts";
import { jsonLines, readAll } from "../testing/logs.ts";

const timeAt = (second) => new Date(1_700_000_000_000 + second * 1000).toISOString();
const namesOf = ({ tools }) => tools?.map(({ name }) => name);

describe("a Claude Code session", () => {
  const read = (...lines) =>
    readAll(
      jsonLines(lines.map((line, n) => ({ sessionId: "s", uuid: `u${n}`, timestamp: timeAt(n), ...line }))),
    );
  const said = (content, more) => ({ type: "user", message: { role: "user", content }, ...more });
  const block = (id, part, more) => ({
    type: "assistant",
    message: { id, role: "assistant", model: "claude", content: [part] },
    ...more,
  });
  const use = (id, name) => ({ type: "tool_use", id, name, input: {} });
  const answer = (id, content, is_error) =>
    said([{ type: "tool_result", tool_use_id: id, content, is_error }]);

  test("joins the lines of a reply, and takes only the user's words for the user's", async () => {
    const found = await read(
      { type: "file-history-snapshot" },
      said("Caveat", { isMeta: true }),
      said("Fix it"),
      block("m1", { type: "thinking", thinking: "Hm" }),
      block("m1", use("a", "Read"), { uuid: "twice" }),
      answer("a", "text"),
      block("m1", use("b", "Bash")),
      block("m1", use("a", "Read"), { uuid: "twice" }),
      { type: "progress", data: { message: block("sub", use("c", "Grep")) } },
      answer("b", "No", true),
      { type: "a-new-kind" },
      { type: "system", subtype: "compact_boundary" },
      said("Summary", { isCompactSummary: true }),
      { type: "assistant", message: { role: "assistant", model: "<synthetic>", content: "API Error" } },
      block("m2", { type: "text", text: "Done" }),
    );
    expect(found).toMatchObject({
      formats: ["Claude Code session"],
      skipped: [],
      outlines: [
        "system: Caveat | user: Fix it | Read({}) Bash({}) | tool: text | error: No | system: Summary | assistant: Done",
      ],
      conversations: [{ id: "s", model: "claude", tools: undefined, outOfSight: expect.any(String) }],
    });
    expect(found.conversations[0].messages[2].at).toBe(Date.parse(timeAt(3)));
  });

  test("passes over a line of an unknown type without a word, at its start too", async () => {
    const unknown = {
      type: "a-new-kind",
      tools: [{ name: "Odd" }],
      data: [{ role: "user", content: "Echo" }],
    };
    expect(
      await read({ type: "agent-name" }, said("Go"), unknown, block("m", use("a", "Read"))),
    ).toMatchObject({
      outlines: ["user: Go | Read({})"],
      conversations: [{ tools: undefined }],
      skipped: [],
      warnings: [],
    });
  });

  test("keeps each subagent apart, with or without an id", async () => {
    const side = (uuid, parentUuid) => ({ isSidechain: true, uuid, parentUuid });
    const { outlines } = await read(
      said("Main"),
      said("One", side("x", null)),
      said("Two", side("y", null)),
      block("m1", use("a", "Read"), side("x2", "x")),
      block("m2", use("b", "Grep"), side("y2", "y")),
      said("Three", { isSidechain: true, agentId: "k" }),
    );
    expect(outlines).toEqual(["user: Main", "user: One | Read({})", "user: Two | Grep({})", "user: Three"]);
  });

  test("has its snapshot's tools, those that it loaded, and any other that the agent did not refuse", async () => {
    const tools = [{ name: "Read", schema: { name: "Read", input_schema: { type: "object" } } }];
    const { conversations } = await read(
      { type: "attachment", attachment: { type: "prompt_snapshot", systemPrompt: ["Be brief"], tools } },
      { type: "attachment", attachment: { type: "deferred_tools_delta", addedNames: ["Loaded", "Later"] } },
      {
        type: "attachment",
        attachment: {
          type: "deferred_tools_record",
          entries: [{ name: "Loaded", input_schema: { type: "object" }, defer_loading: true }],
        },
      },
      ...[
        block("m1", use("a", "Added")),
        answer("a", "ok"),
        block("m2", use("b", "Raed")),
        answer("b", "<tool_use_error>Error: No such tool available: Raed</tool_use_error>", true),
        block("m3", use("c", "Failing")),
        answer("c", "The server is down", true),
        block("m4", use("d", "Interrupted")),
      ],
    );
    expect(conversations[0].tools).toEqual([
      { name: "Read", parameters: { type: "object" } },
      { name: "Loaded", parameters: { type: "object" } },
      { name: "Later" },
      { name: "Added" },
      { name: "Failing" },
      { name: "Interrupted" },
    ]);
  });

  test("is read in parts when it is very long, and no call loses its result", async () => {
    const steps = [..."abcde"].flatMap((id) => [block(id, use(id, "Read")), answer(id, "x".repeat(4e6))]);
    const { conversations } = await read(...steps);
    expect(conversations.map(({ messages }) => messages.map(({ role }) => role[0]).join(""))).toEqual([
      "atatat",
      "atat",
    ]);
  });
});

describe("a Codex rollout", () => {
  const item = (payload) => ({ type: "response_item", payload });
  const said = (text) => item({ type: "message", role: "user", content: [{ type: "input_text", text }] });
  const call = (call_id, name) => item({ type: "function_call", call_id, name, arguments: "{}" });
  const output = (call_id, text) => item({ type: "function_call_output", call_id, output: text });
  const read = (meta, ...lines) =>
    readAll(
      jsonLines(
        [{ type: "session_meta", payload: { id: "r", ...meta } }, ...lines].map((line, n) => ({
          timestamp: timeAt(n),
          ...line,
        })),
      ),
    );

  test("gives every kind of call once, with its model", async () => {
    const { outlines, conversations, skipped } = await read(
      {},
      said("<environment_context>"),
      { type: "turn_context", payload: { model: "one" } },
      said("Go"),
      { type: "event_msg", payload: { type: "user_message", message: "Go" } },
      item({ type: "custom_tool_call", call_id: "a", name: "apply_patch", input: "*** Begin" }),
      item({ type: "custom_tool_call_output", call_id: "a", output: "apply_patch verification failed" }),
      {
        type: "compacted",
        payload: { message: "", replacement_history: [said("Go").payload, call("a", "x").payload] },
      },
      { type: "turn_context", payload: { model: "two" } },
      { type: "world_state", payload: {} },
      item({ type: "local_shell_call", call_id: "b", action: { command: ["ls"] } }),
      output("b", "ok"),
    );
    expect([skipped, outlines]).toEqual([
      [],
      [
        'system: <environment_context> | user: Go | apply_patch({"input":"*** Begin"}) | error: apply_patch verification failed | local_shell({"command":["ls"]}) | tool: ok',
      ],
    ]);
    expect(conversations).toMatchObject([{ id: "r", model: "one", tools: undefined }]);
    expect(conversations[0].messages[4].model).toBe("two");
  });

  test("adds the built-in tools that were called to its dynamic ones", async () => {
    const dynamic_tools = [{ name: "ticket", description: "Gets one", inputSchema: { type: "object" } }];
    const steps = [
      call("a", "shell"),
      output("a", "Exit code: 1"),
      call("b", "tiket"),
      output("b", "unsupported call: tiket"),
    ];
    expect((await read({ dynamic_tools }, ...steps)).conversations.map(namesOf)).toEqual([
      ["ticket", "shell"],
    ]);
  });

  test.each([
    (code) => JSON.stringify({ output: "Error: in the output", metadata: { exit_code: code } }),
    (code) => `Exit code: ${code}\nWall time: 0.1 seconds\nOutput:\nError: in the output`,
    (code) =>
      `Chunk ID: 1a\nWall time: 0.1000 seconds\nProcess exited with code ${code}\nOutput:\nError: in the output`,
  ])("fails a command by its exit code (%#)", (write) => {
    expect([readsAsError(write(0)), readsAsError(write(2))]).toEqual([false, true]);
  });
});
