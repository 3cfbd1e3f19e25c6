import { describe, expect, it } from "vitest";
import { scriptedEntry } from "../../tools/mcp/testing/servers.ts";
import { serversForExport, serversFromImport } from "../../workspace/mcp.ts";
import { sharedServices } from "../open-services.ts";
import { ok, outcome, restart, settled, storedText, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, run } from "../testing/runs.ts";
import { configure, openWorkspace, scripted } from "./testing/workspace.ts";

useApp();

const token = "typed-in-the-page";

describe("a typed token", () => {
  it("is asked for, never stored, and asked for again by a call that waits through a restart", async () => {
    const { url } = await scripted({ token });
    const workspace = await openWorkspace();
    expect((await workspace.refusal({ type: "connect", url })).code).toBe("token-required");
    await workspace.connect({ url, token: `Bearer ${token}` });
    const waiting = await run({ workspaceId: workspace.id, prompt: "Use process" });

    await restart();
    expect(await workspace.state()).toBe("needs-token");
    expect(await outcome("POST", approvalOf(waiting), { approve: true })).toBe("409 token-required");
    expect((await workspace.refusal({ type: "refresh", token: "wrong" })).code).toBe("token-required");
    await workspace.refresh({ token });
    await ok("POST", approvalOf(waiting), { approve: true });
    expect(eventsOf(await settled(waiting.id), "tool-succeeded")).toHaveLength(1);
    expect(storedText()).not.toContain(token);
  });

  it("is hidden when the server echoes it", async () => {
    const server = await scripted();
    const workspace = await openWorkspace();
    await workspace.connect({ url: server.url, token });
    expect((await workspace.call("echo", { say: `It is ${token}` })).result).toBe("It is [secret]");
    server.script.intercept = (request, response) =>
      response.writeHead(500).end(request.headers.authorization);
    expect((await workspace.call("echo")).error).toMatch(/500: Bearer \[secret\]$/);
  });

  it("leaves a tool's name alone when it is an ordinary word", async () => {
    const workspace = await openWorkspace();
    await workspace.connect({ url: (await scripted()).url, token: "echo" });
    expect((await workspace.call("echo", { say: "hi" })).result).toBe("hi");
  });

  it("serves only the workspace that it was typed in", async () => {
    const { url } = await scripted({ token });
    await (await openWorkspace()).connect({ url, token });
    expect((await (await openWorkspace()).refusal({ type: "connect", url })).code).toBe("token-required");
  });
});

it("follows no redirect, to its own origin or another", async () => {
  const elsewhere = await scripted();
  const workspace = await openWorkspace();
  for (const location of [elsewhere.url, "/moved"]) {
    const server = await scripted({
      intercept: (_, response) => response.writeHead(307, { location }).end(),
    });
    expect((await workspace.refusal({ type: "connect", url: server.url, token })).message).toContain(
      "redirect (307)",
    );
    expect(server.received.map(({ path }) => path)).toEqual(["/mcp"]);
  }
  expect(elsewhere.received).toEqual([]);
});

it.each(["address", "config file"])(
  "contacts an imported server by %s only once it is confirmed",
  async (way) => {
    const server = await scripted();
    const url = way === "address" ? server.url : undefined;
    configure({ s: { url: server.url } });
    const original = await openWorkspace();
    await original.connect({ url });
    const { tools, mcpServers } = await original.read();
    const exported = serversForExport(mcpServers);

    const imported = await openWorkspace({ tools, mcpServers: serversFromImport(exported) });
    const heard = () => server.received.filter(({ method }) => method?.startsWith("tools/")).length;
    expect(await imported.state()).toBe("unconfirmed");
    expect((await imported.call("echo")).error).toContain("Confirm it");
    expect((await imported.refusal({ type: "refresh" })).code).toBe("unconfirmed");
    expect((await imported.refusal({ type: "refresh", confirm: "another" })).code).toBe("unconfirmed");
    expect(heard()).toBe(1);

    expect(await imported.refresh({ confirm: url ?? "s" })).toEqual([]);
    expect((await imported.call("echo", { say: "hi" })).result).toBe("hi");
    expect(serversForExport((await imported.read()).mcpServers)).toEqual(exported);
  },
);

it("takes no command, and no secret in an address, from a request", async () => {
  const { url } = await scripted();
  const workspace = await openWorkspace({ mcpServers: [{ name: "given", ...scriptedEntry() }] });
  expect((await workspace.read()).mcpServers).toEqual([{ name: "given", unconfirmed: true }]);
  expect((await workspace.refusal({ type: "refresh", name: "given", confirm: "given" })).code).toBe(
    "not-configured",
  );
  for (const action of [scriptedEntry(), { url: `${url}?key=1` }, { url: url.replace("//", "//me:pw@") }]) {
    expect((await workspace.refusal({ type: "connect", ...action })).code).toBe("invalid-request");
  }
});

it("connects a shared server only to addresses that the operator names", async () => {
  const [listed, configured, other] = await Promise.all([scripted(), scripted({ token }), scripted()]);
  const earlier = await openWorkspace();
  await earlier.connect({ url: other.url });
  const { tools, mcpServers } = await earlier.read();
  await restart({ TOOLGATE_TOKEN: "shared", TOOLGATE_ALLOWED_UPSTREAMS: listed.url });
  other.received.length = 0;
  configure({ configured: { url: configured.url, headers: { Authorization: `Bearer ${token}` } } });

  const workspace = await openWorkspace({ tools, mcpServers }, { authorization: "Bearer shared" });
  await workspace.connect({ name: "listed", url: listed.url });
  await workspace.connect({ name: "configured" });
  expect((await workspace.refusal({ type: "connect", name: "other", url: other.url })).code).toBe(
    "forbidden-upstream",
  );
  expect((await workspace.refusal({ type: "refresh", confirm: other.url })).code).toBe("forbidden-upstream");
  await expect(
    (await sharedServices()).mcp.use(mcpServers[0], (connection) => connection.listTools()),
  ).rejects.toThrow("may not connect");
  expect(other.received).toEqual([]);
  expect(JSON.stringify(await workspace.overview())).not.toContain(token);
});
