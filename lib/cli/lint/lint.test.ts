import { expect, test } from "vitest";
import { EXPORT_FORMATS, exportCatalog, exportWorkspace } from "../../exports/formats.ts";
import { lintCatalog } from "../../lint/lint.ts";
import { SAMPLES } from "../../samples/index.ts";
import { fileOf, printed } from "../testing/run.ts";
import { lint } from "./lint.ts";

const run = (content, options) => printed(() => lint(fileOf(content), { failOn: "warning", ...options }));
const twins = [
  { name: "get_user", description: "Reads one" },
  { name: "delete_user", description: "Removes one" },
];

test.each(SAMPLES)("$id has the findings of the Catalog screen", async ({ workspace }) => {
  const { findings, tokens } = (await run(exportWorkspace(workspace), { json: true })).json();
  const report = lintCatalog(workspace.tools);
  expect(findings.flatMap(({ pair }) => pair ?? [])).toEqual(report.confusion.pairs);
  expect(findings.filter(({ pair }) => !pair)).toMatchObject(report.findings);
  expect(tokens).toEqual(report.tokens);
});

test.each(EXPORT_FORMATS)("a catalog in %s is read", async (format) => {
  const { stdout, status } = await run(exportCatalog(twins, format).text);
  expect(stdout).toContain("  get_user  delete_user  0.80  Only the verb differs  read/write\n");
  expect(status).toBe(1);
});

test("warnings pass when they are allowed or ignored", async () => {
  expect(await run(twins, { failOn: "error" })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 warning"),
  });
  expect(await run(twins, { ignore: ["confusable"] })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No findings/),
  });
});

const broken = { name: "ls", description: "Lists", parameters: { type: "object", required: "path" } };

test.each([
  ["a catalog", [twins[0], broken]],
  ["a workspace", exportWorkspace({ name: "Files", tools: [twins[0], broken] })],
])("a schema that does not compile is an error in %s", async (_, content) => {
  const { json, status } = await run(content, { failOn: "error", json: true });
  expect(json().findings[0]).toMatchObject({ check: "unusable", severity: "error", tool: "ls" });
  expect(status).toBe(1);
});

test("control characters are shown rather than obeyed, and survive in JSON", async () => {
  const name = "ls\x1b]0;title\x07\x9b2J\u202e\rx";
  const [shown, asJson] = [await run([{ name }]), await run([{ name }], { json: true })];
  expect(shown.stdout).toContain(String.raw`ls\u001b]0;title\u0007\u009b2J\u202e\u000dx`);
  expect(shown.stdout + asJson.stdout).toMatch(/^[ -~\n]+$/);
  expect(asJson.json().findings[0].tool).toBe(name);
});

test("a workspace's examples are checked, and under `meaning` it says what it could not check", async () => {
  const intents = ["ship", "release"].map((name) => ({ name, examples: ["Deploy it"], allowedTools: [] }));
  const file = (policy) => exportWorkspace({ name: "Ops", tools: [twins[0]], intents, policy });
  const { stdout, status } = await run(file({}));
  expect(stdout).toContain("release  Its example “Deploy it” is one of 'ship' too.");
  expect(status).toBe(1);
  expect((await run(file({ intentMatcher: "meaning" }), { json: true })).json()).toMatchObject({
    findings: [{ check: "overlap", tool: null, rule: "release", other: "ship" }],
    warnings: [expect.stringContaining("Only identical examples")],
  });
});
