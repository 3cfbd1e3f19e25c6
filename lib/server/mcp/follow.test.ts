import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startProvider } from "../../models/testing/provider-server.ts";
import { tool } from "../../tools/mcp/testing/scripted.mjs";
import { ok, restart, settled, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, run } from "../testing/runs.ts";
import { openWorkspace, scripted } from "./testing/workspace.ts";

useApp();

const READ_ONLY = { annotations: { readOnlyHint: true } };
const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });

async function connected(tools, { modern, ...fields } = {}) {
  const server = await scripted({ page: () => ({ tools }), listChanged: true, modern });
  const workspace = await openWorkspace(fields);
  await workspace.connect({ url: server.url });
  await eventually(() => expect(server.listeners.size).toBe(1));
  const list = (next) => Object.assign(server.script, { page: () => ({ tools: next }) });
  const names = async () => (await workspace.read()).tools.map(({ name }) => name);
  return {
    ...workspace,
    server,
    list,
    names,
    async announce(next) {
      const { revision } = await workspace.overview();
      list(next);
      server.announce();
      await eventually(async () => expect((await workspace.overview()).revision).toBeGreaterThan(revision));
    },
    async change(name, edits) {
      const base = await workspace.tool(name);
      await workspace.edit({ type: "put-tool", base, tool: { ...base, ...edits } });
    },
  };
}

describe.each([
  ["2025-11-25", false],
  ["2026-07-28", true],
])("under revision %s", (_, modern) => {
  it("adds, updates and removes tools in every workspace that uses the server", async () => {
    const workspace = await connected([tool("a"), tool("b")], { modern });
    const other = await openWorkspace();
    await other.connect({ url: workspace.server.url });
    await workspace.change("a", { aliases: ["mine"] });
    await workspace.announce([tool("a", { description: "New" }), tool("c", READ_ONLY)]);
    expect((await workspace.read()).tools).toMatchObject([
      { name: "a", description: "New", aliases: ["mine"] },
      { name: "c", needsApproval: true },
    ]);
    await eventually(async () => expect(await other.tool("c")).toBeDefined());
  });

  it("catches up with a change that was made while Toolgate was away", async () => {
    const workspace = await connected([tool("echo")], { modern });
    await restart();
    workspace.list([tool("echo"), tool("b")]);
    await workspace.call("echo", { say: "hi" });
    await eventually(async () => expect(await workspace.names()).toEqual(["echo", "b"]));
  });
});

it.each([false, true])("listens again after a break, and catches up (2026-07-28: %s)", async (modern) => {
  const workspace = await connected([tool("a")], { modern });
  for (const response of workspace.server.listeners.keys()) response.end();
  workspace.list([tool("b")]);
  await eventually(async () => expect(await workspace.names()).toEqual(["b"]));
  await workspace.announce([tool("c")]);
  expect(await workspace.names()).toEqual(["c"]);
});

it("leaves for a refresh whatever would undo an edit", async () => {
  const workspace = await connected(
    ["edited", "aliased", "ruled", "dropped"].map((name) => tool(name)),
    {
      tools: [{ name: "own", parameters: { type: "object", description: "Mine" } }],
      intents: [{ name: "r", patterns: ["x"], allowedTools: ["ruled"] }],
    },
  );
  await workspace.change("edited", { description: "My words" });
  await workspace.change("aliased", { aliases: ["mine"] });
  await workspace.edit({ type: "remove-tools", names: ["dropped"] });
  const before = await workspace.read();
  const theirs = [tool("edited", { description: "Their words" }), tool("own")];

  await workspace.announce(theirs);
  const { tools, intents, mcpServers } = await workspace.read();
  expect([tools, intents]).toEqual([before.tools, before.intents]);
  expect(mcpServers[0].deferred).toEqual(["edited", "aliased", "ruled", "own"]);

  await workspace.announce([...theirs, tool("aliased"), tool("dropped")]);
  expect((await workspace.read()).tools).toEqual(before.tools);
  expect(await workspace.refresh()).toMatchObject([
    { kind: "linked", name: "own" },
    { kind: "updated", name: "edited", detail: "New description, replacing your edit" },
    { kind: "removed", name: "ruled" },
  ]);
  expect((await workspace.read()).mcpServers[0].deferred).toBeUndefined();
});

it("asks for approval again once a trusted hint is withdrawn, even beside an edit", async () => {
  const workspace = await connected([tool("a", READ_ONLY)]);
  await workspace.act({ type: "trust", trustReadOnly: true });
  await workspace.change("a", { description: "Mine" });
  await workspace.announce([tool("a", { description: "Theirs" })]);
  expect(await workspace.tool("a")).toMatchObject({ description: "Mine", needsApproval: true });
});

it("answers a burst of announcements with few listings, and saves nothing when nothing changed", async () => {
  const { server, read, refresh } = await connected([tool("a")]);
  const listings = () => server.received.filter(({ method }) => method === "tools/list").length;
  const { revision } = await read();
  for (let count = 0; count < 200; count++) server.announce();
  await eventually(() => expect(listings()).toBeGreaterThan(1));
  await refresh();
  expect(listings()).toBeLessThan(10);
  expect((await read()).revision).toBe(revision + 1);
});

it("offers a run the tools that its own call brought in", async () => {
  const workspace = await connected([tool("run")]);
  workspace.server.script.onRun = () => workspace.announce([tool("echo")]);
  const provider = await startProvider("openai-compatible", [
    { calls: [{ name: "run" }] },
    { calls: [{ name: "echo", arguments: { say: "hi" } }] },
    { text: "Done" },
  ]);
  onTestFinished(provider.close);
  let state = await run({ workspaceId: workspace.id, model: provider.model });
  while (state.status === "waiting") {
    await ok("POST", approvalOf(state), { approve: true });
    state = await settled(state.id);
  }
  expect(eventsOf(state, "approval-requested").map(({ name }) => name)).toEqual(["run", "echo"]);
  expect(eventsOf(state, "tool-succeeded").at(-1).result).toBe("hi");
  expect(provider.requests[1].body.tools).toMatchObject([{ function: { name: "echo" } }]);
});
