import { describe, expect, test } from "vitest";
import { exportWorkspace } from "../exports/formats.ts";
import { SAMPLES } from "../samples/index.ts";
import { ok, useApp } from "../server/testing/app.ts";
import { generateCases } from "../tuning/cases/generate.ts";
import { ConfigError, createValidator } from "./index.ts";

const file = JSON.parse(
  exportWorkspace({ name: "Files", tools: [{ name: "ls" }], policy: { maxRetries: 7 } }),
);

describe("a workspace file gives the server's verdicts", () => {
  useApp();

  test.each(SAMPLES.map(({ id }) => id))("%s", async (sample) => {
    const { id } = await ok("POST", `/api/samples/${sample}/copies`);
    const patch = { scorer: "sequence", threshold: 0.55, unknownArguments: "reject" };
    await ok("POST", `/api/workspaces/${id}/policy-versions`, { patch });
    const workspace = await ok("GET", `/api/workspaces/${id}`);
    const validator = createValidator(JSON.parse(exportWorkspace(workspace)));

    const { tools, examples } = workspace;
    const calls = [
      ...generateCases(tools, { seed: 1, count: 10 }).map(({ called }) => ({ name: called })),
      ...tools.slice(0, 12).flatMap(({ name }) => [{ name }, { name, arguments: "{'path': 1}" }]),
    ];
    const gates = new Set();
    for (const [index, call] of calls.entries()) {
      const context = { objective: index % 3 ? examples[index % examples.length]?.prompt : undefined };
      const { verdict } = await ok("POST", `/api/workspaces/${id}/check`, { call, context });
      expect(validator.check(call, context)).toEqual(verdict);
      gates.add(verdict.gate);
    }
    expect([...gates]).toEqual(expect.arrayContaining(["name", "arguments"]));
  });
});

test("a policy beside the file replaces the file's", () => {
  expect(createValidator(file).policy.maxRetries).toBe(7);
  const { policy } = createValidator({ ...file, policy: { threshold: 0.9 } });
  expect(policy).toMatchObject({ threshold: 0.9, maxRetries: 3 });
});

test.each([
  [{ version: 3, workspace: "anything" }, "is version 3, and this Toolgate reads up to version 2. Update"],
  [{ version: undefined }, "needs a `version`"],
  [{ workspace: undefined }, "workspace: Expected a JSON object"],
  [{ workspace: { tools: [{ name: "" }] } }, "tools[0].name: A name cannot be empty"],
])("a file with %j is refused", (change, message) => {
  const create = () => createValidator({ ...file, ...change });
  expect(create).toThrow(ConfigError);
  expect(create).toThrow(message);
});
