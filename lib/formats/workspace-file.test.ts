import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportWorkspace, importCatalog, importWorkspace } from "../exports/formats.ts";
import { SAMPLES } from "../samples/index.ts";
import { workspaceSchema } from "../workspace/schema.ts";

/** People keep files like this one, so it must always open. Add another for a new version; never edit it. */
const VERSION_1 = readFileSync(
  new URL("../server/testing/released/files/workspace.json", import.meta.url),
  "utf8",
);
const FILE = JSON.parse(VERSION_1);

test("a version 1 file opens with all that it holds, and its servers unconfirmed", async () => {
  const { workspace, warnings } = await importWorkspace(VERSION_1);
  expect(workspace).toMatchObject(FILE.workspace);
  expect(workspace.mcpServers[0].unconfirmed).toBe(true);
  expect(warnings).toEqual([]);
  expect(await importCatalog(VERSION_1)).toMatchObject({ format: "workspace", tools: FILE.workspace.tools });
});

test.each(SAMPLES)("the sample $id comes back unchanged", async ({ workspace }) => {
  expect((await importWorkspace(exportWorkspace(workspace))).workspace).toEqual(
    workspaceSchema.parse(workspace),
  );
});

test("a file holds nothing that belongs to one installation, and is the same after a round trip", async () => {
  const mcpServers = [{ ...FILE.workspace.mcpServers[0], tokenId: "local-token" }];
  const text = exportWorkspace({
    ...FILE.workspace,
    mcpServers,
    id: "local-id",
    revision: 3,
    apiKey: "local-key",
  });
  expect(text).not.toMatch(/local-|revision/);
  expect(exportWorkspace((await importWorkspace(text)).workspace)).toBe(text);
});

test("fields from a later release, and commands, are left out with a warning", async () => {
  const mcpServers = [{ name: "billing", command: "run-me" }];
  const text = JSON.stringify({ ...FILE, workspace: { ...FILE.workspace, mcpServers, later: 1 } });
  const { workspace, warnings } = await importWorkspace(text);
  expect(JSON.stringify(workspace)).not.toContain("run-me");
  expect(warnings).toEqual([expect.stringContaining("mcpServers[].command, later")]);
});

test.each([
  [VERSION_1.replace('"version": 1', '"version": 3'), /^Line 3: .*is version 3.*Update Toolgate/],
  [VERSION_1.replace('"version": 1,', ""), /needs a `version`/],
  [VERSION_1.replace('"group": "orders"', '"group": 5'), /^Line 22: .*tools\[0\]\.group/],
  ['[{ "name": "a" }]', /not a workspace file/],
])("a file that cannot be opened is refused with the cause (%#)", async (text, cause) => {
  await expect(importWorkspace(text)).rejects.toThrow(cause);
});

test("a file with call rules is version 2, which a release that would drop them refuses", async () => {
  const rules = [{ name: "Limit", tools: ["*"], when: "args.amount > 500", action: "ask" }];
  const [plain, ruled] = [[], rules].map((each) => exportWorkspace({ name: "A", tools: [], rules: each }));
  expect([plain, ruled].map((text) => JSON.parse(text).version)).toEqual([1, 2]);
  expect((await importWorkspace(ruled)).workspace.rules).toEqual(rules);
});

test("so is a file with examples, which come back as they were", async () => {
  const intents = [{ name: "review", examples: ["Any bugs?"], allowedTools: [] }];
  const file = exportWorkspace({ name: "Examples", tools: [], intents });
  expect(JSON.parse(file).version).toBe(2);
  expect((await importWorkspace(file)).workspace.intents).toEqual(intents);
});
