import { describe, expect, it } from "vitest";
import { tool } from "../../tools/mcp/testing/scripted.mjs";
import { useApp } from "../testing/app.ts";
import { openWorkspace, scripted } from "./testing/workspace.ts";

useApp();

const READ_ONLY = { annotations: { readOnlyHint: true } };
const taking = (name) => ({ type: "object", properties: { [name]: { type: "string" } } });

async function connected(tools, fields) {
  const server = await scripted({ page: () => ({ tools }) });
  const workspace = await openWorkspace(fields);
  const changes = await workspace.connect({ url: server.url });
  const relist = (next) => {
    server.script.page = () => ({ tools: next });
    return workspace.refresh();
  };
  const change = async (name, edits) => {
    const base = await workspace.tool(name);
    await workspace.edit({ type: "put-tool", base, tool: { ...base, ...edits } });
  };
  return { ...workspace, server, changes, relist, change };
}

describe("pagination", () => {
  it("follows every cursor, the empty one included", async () => {
    const page = (cursor) => {
      const index = cursor === undefined ? 0 : Number(cursor || 1);
      return {
        tools: [tool(`t${index}`)],
        nextCursor: index === 99 ? undefined : String(index ? index + 1 : ""),
      };
    };
    const workspace = await openWorkspace();
    await workspace.connect({ url: (await scripted({ page })).url });
    expect((await workspace.read()).tools.map(({ name }) => name)).toEqual(
      Array.from({ length: 100 }, (_, index) => `t${index}`),
    );
  });

  it("ends a loop with an error, and leaves the catalog alone", async () => {
    const workspace = await connected([tool("a")]);
    const before = await workspace.read();
    workspace.server.script.page = (cursor) => ({
      tools: [tool("b")],
      nextCursor: cursor === "x" ? "y" : "x",
    });
    expect((await workspace.refusal({ type: "refresh" })).message).toContain("same cursor twice");
    expect(await workspace.read()).toEqual(before);
  });
});

describe("refresh", () => {
  it("adds, updates and removes, and keeps the user's settings", async () => {
    const workspace = await connected([tool("a", { description: "Old" }), tool("b")], {
      intents: [{ name: "r", patterns: ["x"], allowedTools: ["a", "b"] }],
    });
    const mine = {
      name: "mine",
      description: "My words",
      group: "g",
      aliases: ["m"],
      references: { room: true },
      needsApproval: false,
    };
    await workspace.change("a", mine);

    expect(
      await workspace.relist([tool("a", { description: "Old", inputSchema: taking("q") }), tool("c")]),
    ).toEqual([
      { kind: "updated", name: "mine", detail: "New parameters" },
      { kind: "added", name: "c" },
      { kind: "removed", name: "b" },
    ]);
    expect(await workspace.tool("mine")).toMatchObject({
      ...mine,
      parameters: taking("q"),
      behavior: { tool: "a" },
    });
    expect((await workspace.read()).intents[0].allowedTools).toEqual(["mine"]);

    expect(
      await workspace.relist([tool("a", { description: "New", inputSchema: taking("q") }), tool("c")]),
    ).toEqual([{ kind: "updated", name: "mine", detail: "New description, replacing your edit" }]);
    expect(await workspace.refresh()).toEqual([]);
  });

  it("leaves out a tool that the user removed, until asked", async () => {
    const workspace = await connected([tool("a"), tool("b")]);
    await workspace.edit({ type: "remove-tools", names: ["b"] });
    expect(await workspace.refresh()).toEqual([]);
    expect(await workspace.refresh({ restore: true })).toEqual([{ kind: "added", name: "b" }]);
  });

  it("skips what it cannot use, and says why", async () => {
    const bad = tool("bad", { inputSchema: { type: "object", properties: { x: { type: "strng" } } } });
    const { changes } = await connected([tool("a"), tool("a"), bad, { description: "Nameless" }]);
    expect(changes).toMatchObject([
      { kind: "added", name: "a" },
      { kind: "skipped", name: "a", detail: expect.stringContaining("twice") },
      { kind: "skipped", name: "bad", detail: expect.stringContaining("JSON Schema") },
      { kind: "skipped", name: "tool 4" },
    ]);
  });
});

describe("a name that is taken", () => {
  it("gets the server's name in front, and still runs the right tool", async () => {
    const existing = { name: "echo", behavior: { type: "mock", responses: [] } };
    const workspace = await connected([tool("echo"), tool("s_echo")], { tools: [existing] });
    expect(workspace.changes).toMatchObject([
      { kind: "renamed", name: "s_echo_2" },
      { kind: "added", name: "s_echo" },
    ]);
    expect(await workspace.tool("echo")).toEqual(existing);
    expect((await workspace.call("s_echo_2", { say: "hi" })).result).toBe("hi");
  });

  it("is linked when it is the same definition with no behaviour, and then needs approval", async () => {
    const offered = ["same", "other"].map((name) => tool(name, { inputSchema: taking("q") }));
    const workspace = await connected(offered, {
      tools: [
        { name: "same", parameters: taking("q"), group: "g", needsApproval: false },
        { name: "other", parameters: taking("z") },
      ],
    });
    expect(workspace.changes).toMatchObject([
      { kind: "linked", name: "same" },
      { kind: "renamed", name: "s_other" },
    ]);
    expect(await workspace.tool("same")).toMatchObject({
      group: "g",
      needsApproval: true,
      behavior: { type: "mcp" },
    });
  });

  it("is refused for a server", async () => {
    const { refusal, server } = await connected([]);
    expect((await refusal({ type: "connect", url: server.url })).code).toBe("name-taken");
  });
});

it("lets a read-only hint count only while it is given and trusted", async () => {
  const workspace = await connected([tool("a", READ_ONLY), tool("b")]);
  const unasked = async () =>
    (await workspace.read()).tools.filter((each) => !each.needsApproval).map(({ name }) => name);
  expect(await unasked()).toEqual([]);
  await workspace.act({ type: "trust", trustReadOnly: true });
  expect(await unasked()).toEqual(["a"]);
  await workspace.relist([tool("a"), tool("b"), tool("c", READ_ONLY)]);
  expect(await unasked()).toEqual(["c"]);
  await workspace.act({ type: "trust", trustReadOnly: false });
  expect(await unasked()).toEqual([]);
});

it("removes the tools on disconnecting, or keeps them as mocks", async () => {
  const workspace = await connected([tool("echo")], { tools: [{ name: "own" }] });
  await workspace.act({ type: "disconnect", keepTools: true });
  expect(await workspace.call("echo")).toMatchObject({ ok: true, mocked: true });
  expect(await workspace.connect({ url: workspace.server.url })).toEqual([{ kind: "linked", name: "echo" }]);
  await workspace.act({ type: "disconnect" });
  expect(await workspace.read()).toMatchObject({ tools: [{ name: "own" }], mcpServers: [] });
});
