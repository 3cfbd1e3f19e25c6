import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startScripted } from "../../../tools/mcp/testing/servers.ts";
import { sharedServices } from "../../open-services.ts";
import { ok, respond } from "../../testing/app.ts";
import { toolRunner } from "../../tool-runner.ts";

export const inDataDir = (name) => join(process.env.TOOLGATE_DATA_DIR, name);

export function configure(mcpServers) {
  writeFileSync(inDataDir("mcp.json"), JSON.stringify({ mcpServers }));
}

export async function scripted(script) {
  const server = await startScripted(script);
  onTestFinished(server.close);
  return server;
}

/** A new workspace, with what a user can do about its MCP servers. */
export async function openWorkspace(fields = {}, headers = {}) {
  const { id } = await ok("POST", "/api/workspaces", { name: "Test", tools: [], ...fields }, headers);
  const path = `/api/workspaces/${id}`;
  const read = () => ok("GET", path, undefined, headers);
  const overview = () => ok("GET", `${path}/mcp`, undefined, headers);
  const act = async (action) => (await ok("POST", `${path}/mcp`, { name: "s", ...action }, headers)).changes;
  const tool = async (name) => (await read()).tools.find((each) => each.name === name);
  return {
    id,
    read,
    overview,
    act,
    tool,
    connect: (action) => act({ type: "connect", ...action }),
    refresh: (action) => act({ type: "refresh", ...action }),
    edit: (...edits) => ok("PATCH", path, { edits }, headers),
    state: async () => (await overview()).servers[0].state,
    /** The error with which an action is refused. */
    refusal: async (action) =>
      (await (await respond("POST", `${path}/mcp`, { name: "s", ...action }, headers)).json()).error,
    async call(name, args = {}, signal = new AbortController().signal) {
      const execute = toolRunner(await sharedServices(), await read());
      return execute(await tool(name), args, { files: {}, signal });
    },
  };
}
