import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { filesystemEntry, startEverything } from "../../tools/mcp/testing/servers.ts";
import { ok, restart, settled, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, run } from "../testing/runs.ts";
import { configure, inDataDir, openWorkspace } from "./testing/workspace.ts";

useApp();

async function approve(waiting, decision = true) {
  await ok("POST", approvalOf(waiting), { approve: decision });
  return settled(waiting.id);
}

describe("the official filesystem server, over stdio", () => {
  async function withFiles() {
    mkdirSync(inDataDir("files"));
    const folder = realpathSync(inDataDir("files"));
    writeFileSync(join(folder, "notes.txt"), "The launch is on Thursday.");
    configure({ s: filesystemEntry(folder) });
    const workspace = await openWorkspace();
    await workspace.connect();
    return { ...workspace, folder };
  }

  it("reads a file for the simulated model, after approval, under the servers that the run began with", async () => {
    const workspace = await withFiles();
    expect((await workspace.read()).tools.every((tool) => tool.needsApproval)).toBe(true);
    const waiting = await run({ workspaceId: workspace.id, prompt: "Read the file notes.txt" });
    expect(waiting.status).toBe("waiting");

    await workspace.act({ type: "disconnect" });
    await restart();
    const ended = await approve(waiting);
    expect(eventsOf(ended, "tool-succeeded")).toMatchObject([
      { result: "The launch is on Thursday.", mocked: false },
    ]);
    expect(eventsOf(ended, "step-finished").at(-1).text).toContain("Thursday");
  });

  it("reads unasked once its hints are trusted, and writes only when approved", async () => {
    const { id: workspaceId, act, folder } = await withFiles();
    await act({ type: "trust", trustReadOnly: true });
    expect((await run({ workspaceId, prompt: "Read the file notes.txt" })).status).toBe("completed");

    const prompt = 'Write "hello" to the file new.txt';
    await approve(await run({ workspaceId, prompt }), false);
    expect(existsSync(join(folder, "new.txt"))).toBe(false);
    await approve(await run({ workspaceId, prompt }));
    expect(readFileSync(join(folder, "new.txt"), "utf8")).toBe("hello");
  });

  it("feeds back an error result, and describes a binary file", async () => {
    const workspace = await withFiles();
    const ended = await approve(await run({ workspaceId: workspace.id, prompt: "Read the file gone.txt" }));
    expect(eventsOf(ended, "tool-failed")[0]).toMatchObject({
      feedback: expect.stringContaining("ENOENT"),
      mocked: false,
    });

    writeFileSync(join(workspace.folder, "dot.png"), Buffer.alloc(2000));
    const { result } = await workspace.call("read_media_file", { path: "dot.png" });
    expect(result).toBe("[image, image/png, 2,000 bytes: not shown]");
  });
});

describe("the official everything server, over Streamable HTTP", () => {
  async function withEverything() {
    const server = await startEverything();
    onTestFinished(server.close);
    const workspace = await openWorkspace();
    await workspace.connect({ url: server.url });
    return { server, workspace };
  }

  it("gives text, structured and binary results", async () => {
    const { workspace } = await withEverything();
    expect((await workspace.call("get-sum", { a: 100, b: 50 })).result).toContain("150");
    expect((await workspace.call("get-structured-content", { location: "Chicago" })).result).toHaveProperty(
      "temperature",
    );
    expect((await workspace.call("get-tiny-image")).result).toMatch(
      /\[image, image\/png, [\d,]+ bytes: not shown\]/,
    );
    expect((await workspace.call("get-sum", { a: "one" })).ok).toBe(false);
    expect((await workspace.call("simulate-research-query", { topic: "x" })).error).toContain("task");
    expect(await workspace.refresh()).toEqual([]);
  });

  it("fails the call during which it dies, and is found again when it is back", async () => {
    const { server, workspace } = await withEverything();
    const call = workspace.call("trigger-long-running-operation", { duration: 600, steps: 1 });
    setTimeout(server.close, 500);
    expect(await call).toMatchObject({
      ok: false,
      error: expect.stringContaining("The MCP server 's' failed"),
    });
    expect(await workspace.state()).toBe("failed");

    onTestFinished((await startEverything({ port: server.port })).close);
    expect((await workspace.call("echo", { message: "back" })).result).toBe("Echo: back");
    expect(await workspace.state()).toBe("connected");
  });
});
