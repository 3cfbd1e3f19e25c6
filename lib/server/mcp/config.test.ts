// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config file has its own `${NAME}`
import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { restart, useApp } from "../testing/app.ts";
import { readMcpConfig } from "./config.ts";
import { configure, inDataDir, openWorkspace, scripted } from "./testing/workspace.ts";

useApp();

function read(content, env = {}) {
  writeFileSync(inDataDir("mcp.json"), content);
  return readMcpConfig({ path: inDataDir("mcp.json"), isDefault: true }, env);
}

const entryOf = async (entry, env) =>
  (await read(JSON.stringify({ mcpServers: { s: entry } }), env)).value.get("s");

it("may be missing only when the operator named none", async () => {
  const { overview } = await openWorkspace();
  expect((await overview()).config).toEqual({ path: inDataDir("mcp.json"), servers: [] });
  await restart({ TOOLGATE_MCP_CONFIG: inDataDir("named.json") });
  expect((await overview()).config.problem).toBe(`${inDataDir("named.json")} does not exist.`);
});

it.each(["utf8", "utf16le"])("reads %s with a byte order mark and a trailing comma", async (encoding) => {
  const config = await read(Buffer.from('\ufeff{\r\n"mcpServers": {"s": {"command": "x"},}}\r\n', encoding));
  expect(config.value.get("s").value).toEqual({ command: "x", args: [], env: {} });
});

it.each([
  ['{\n"mcpServers": {\n"s": {"env": {"KEY": "hunter2" "x"}}}}', /not valid JSON: see line 3\.$/],
  ['{"mcpServers": {', /ends too soon/],
  ['{"servers": {}}', /needs an "mcpServers" object/],
])("says what is wrong with %j", async (text, problem) => {
  expect((await read(text)).error).toMatch(problem);
});

it.each([
  [{}, 'either a "command" or a "url"'],
  [{ command: "x", args: "y" }, "args: "],
  [{ url: "ftp://localhost" }, "http or https"],
  [{ type: "sse", url: "http://localhost" }, "not supported"],
  [{ url: "http://localhost", headers: { Key: "${UNSET}" } }, "UNSET is not set"],
])("says what is wrong with the entry %j", async (entry, problem) => {
  expect((await entryOf(entry)).error).toContain(problem);
});

it("fills in variables, and leaves out a disabled entry", async () => {
  const { value } = await entryOf({ command: "x", args: ["${A}/${B:-b}"], env: { PORT: 1 } }, { A: "a" });
  expect(value).toEqual({ command: "x", args: ["a/b"], env: { PORT: "1" } });
  expect(await entryOf({ command: "x", disabled: true })).toBeUndefined();
});

it("explains a server that does not start, or is not one", async () => {
  const page = await scripted({
    intercept: (_, response) => response.setHeader("content-type", "text/html").end("<p>"),
  });
  const gone = await scripted();
  await gone.close();
  configure({
    missing: { command: inDataDir("no-such-program") },
    crashing: { command: process.execPath, args: ["-e", "console.error('bad flag')"] },
  });
  const { refusal, read } = await openWorkspace();
  const why = async (action) => (await refusal({ type: "connect", ...action })).message;
  expect(await why({ name: "missing" })).toContain("could not be started (ENOENT)");
  expect(await why({ name: "crashing" })).toContain("its process ended. Its last output: bad flag");
  expect(await why({ url: page.url })).toContain("did not answer as an MCP server");
  expect(await why({ url: gone.url })).toContain("could not be reached (ECONNREFUSED)");
  expect((await read()).mcpServers).toEqual([]);
});
