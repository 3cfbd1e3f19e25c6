import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exportWorkspace } from "../../exports/formats.ts";
import { exportMessagesCsv } from "../../formats/cases/messages.ts";
import { readCases } from "../../formats/cases/read.ts";
import { exportRegression } from "../../formats/cases/regression-file.ts";
import { exportPolicy } from "../../formats/export-policy.ts";
import { startEmbeddingsServer } from "../../models/testing/embeddings-server.ts";
import { loadFieldSet } from "../../samples/field/load.ts";
import { SAMPLES } from "../../samples/index.ts";
import { generateCases } from "../../tuning/cases/generate.ts";
import { countListed } from "../../tuning/lab/outcomes.ts";
import { scoreCases } from "../../tuning/lab/scoring.ts";
import { summarize } from "../../tuning/lab/summary.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { fileOf, printed } from "../testing/run.ts";
import { evaluate } from "./eval.ts";

const run = (content, options) => printed(() => evaluate(fileOf(content), options ?? {}));

const tools = [{ name: "read_file" }, { name: "git_status" }];
const policy = { scorer: "levenshtein", threshold: 0.6 };
const cases = [
  { called: "raed_file", expected: ["read_file"] },
  { called: "send_fax", expected: [] },
  { called: "seed_file", expected: [] },
  { called: "cat", expected: ["read_file"] },
].map((item) => ({ ...item, origin: "typed" }));
const regression = exportRegression({ name: "Files", tools, intents: [], policy, cases });

test("the figures are Tune's", async () => {
  const { tools, intents } = SAMPLES[0].workspace;
  const { cases: reported, catalogs } = await loadFieldSet();
  const all = [...generateCases(tools, { seed: 1, count: 60 }), ...reported];
  const resolved = resolvePolicy(policy);
  const scores = scoreCases(all, { tools, intents, others: catalogs }, resolved);
  const { total, byKind } = summarize(all, scores, resolved, [...all.keys()], undefined);
  const listed = countListed(all, scores, resolved, [...all.keys()]);

  const file = exportRegression({ name: "All", tools, intents, policy, cases: all, catalogs });
  const figures = (await run(file, { json: true })).json();
  expect(figures).toMatchObject({ outcomes: total, listed, byKind: Object.fromEntries(byKind), leftOut: 0 });
});

test("with no limit every case must pass, and the text says how to hold the figures", async () => {
  const { stdout, status } = await run(regression);
  expect(stdout).toContain("  Misleading  seed_file  read_file   0.78  none\n");
  expect(stdout).toContain("50% of 4 cases are right or rightly silent.");
  expect(stdout).toContain("--max-misleading 1 --max-missed 1");
  expect(status).toBe(1);
});

const percent = (amount) => ({ amount, unit: "percent" });
const count = (amount) => ({ amount, unit: "cases" });

test.each([
  [{ minCorrect: percent(50) }, 0],
  [{ minCorrect: percent(50.1) }, 1],
  [{ maxMisleading: count(1), maxMissed: percent(25) }, 0],
  [{ maxMisleading: count(0), maxMissed: percent(25) }, 1],
  [{ maxMissed: percent(24) }, 1],
])("the limits %j give exit code %i", async (limits, status) => {
  expect((await run(regression, limits)).status).toBe(status);
});

test("another policy is compared with the file's, case by case", async () => {
  const options = { policy: fileOf(exportPolicy({ ...policy, threshold: 0.9 })), maxRegressions: count(0) };
  const { json, status } = await run(regression, { ...options, json: true });
  expect(json().results.filter(({ regressed }) => regressed)).toMatchObject([
    { called: "raed_file", was: "right", outcome: "missed", suggestion: null },
  ]);
  expect(status).toBe(1);
});

test("a workspace brings its tools and its policy, and cases that it has outgrown are left out", async () => {
  const today = [{ name: "read_file", aliases: ["cat"] }, { name: "seed_file" }];
  const catalog = fileOf(exportWorkspace({ name: "Files", tools: today }));
  const { json, status } = await run(regression, { catalog, json: true });
  expect(json()).toMatchObject({
    scorer: "layered",
    leftOut: 1,
    outcomes: { right: 2 },
    baseline: { regressions: 0 },
  });
  expect(json().warnings[0]).toContain("Left out 1 case");
  expect(status).toBe(0);
});

test("a case whose tool was renamed or removed is a regression", async () => {
  const options = {
    catalog: fileOf([{ name: "open_document" }, { name: "git_status" }]),
    maxRegressions: count(0),
  };
  const { stdout, status } = await run(regression, options);
  expect(stdout).toMatch(/Tool gone +raed_file +read_file/);
  expect(status).toBe(1);
  expect((await run(regression, { ...options, json: true })).json().baseline).toMatchObject({
    regressions: 2,
    lost: [{ called: "raed_file" }, { called: "cat" }],
  });
});

test("a table of cases needs a catalog, and has nothing to regress from", async () => {
  const table = "called,expected\nraed_file,read_file";
  const catalog = fileOf(tools);
  await expect(run(table)).rejects.toThrow("Name them with --catalog");
  await expect(run(table, { catalog, maxRegressions: count(0) })).rejects.toThrow("needs a regression file");
  await expect(run("called,expected\nraed_file,", { catalog })).rejects.toThrow("No case can be scored");
  expect((await run(table, { catalog })).status).toBe(0);
});

const VALUES = `invented,expected,parameter,known
nadia@example.com,nadia.moreau@atlas.com,to,nadia.moreau@atlas.com
lena.ito@atlas.com,none,to,lena.ita@atlas.com`;

test("value cases need no catalog", async () => {
  const { stdout, status } = await run(VALUES);
  expect(stdout).toMatch(/Misleading +lena.ito@atlas.com +lena.ita@atlas.com.*Values: threshold 0.5/s);
  expect(status).toBe(1);
});

test("each subject is reported, a share holds for each, and a number for both together", async () => {
  const names = generateCases(tools, { seed: 1, count: 30 });
  const both = [...names, ...readCases(VALUES).cases];
  const file = exportRegression({ name: "Both", tools, intents: [], policy: {}, cases: both });
  const { subjects, outcomes, limits, ok } = (
    await run(file, {
      json: true,
      policy: fileOf(exportPolicy({ valueThreshold: 0.85 })),
      minCorrect: { amount: 60, unit: "percent" },
      maxRegressions: { amount: 0, unit: "cases" },
    })
  ).json();
  expect(subjects.values).toMatchObject({ threshold: 0.85, outcomes: { missed: 1, silent: 1 } });
  expect(outcomes.silent).toBe(subjects.names.outcomes.silent + 1);
  expect(limits).toMatchObject([
    { subject: "names", ok: true },
    { subject: "values", ok: false },
    { name: "max-regressions", cases: 1, ok: false },
  ]);
  expect(ok).toBe(false);
});

describe("messages", () => {
  const intents = [
    { name: "refund", examples: ["I want my money back", "refund my order"], allowedTools: [] },
    { name: "human", patterns: ["agent"], allowedTools: [] },
  ];
  const intentTests = [
    { message: "give my money back", intent: "refund" },
    { message: "reimburse me", intent: "refund" },
    { message: "Refund my order!", intent: "refund" },
    { message: "a secret agent", intent: null },
    { message: "sing", intent: null },
  ];
  const source = { name: "Shop", tools, intents, intentTests, policy: {} };
  const outcomes = { right: 1, misleading: 1, missed: 1, silent: 1 };

  test("a workspace's are judged, but for those that are examples", async () => {
    const { stdout, stderr, status } = await run(exportWorkspace(source));
    expect(stdout).toMatch(/Wrong intent +a secret agent +human +pattern +none/);
    expect(stdout).toContain("50% of 4 messages are right or rightly none.");
    expect(stderr).toContain("Left out 1 case");
    expect(status).toBe(1);
  });

  test("a table of them is judged by the rules of --catalog", async () => {
    const options = { catalog: fileOf(exportWorkspace(source)), json: true };
    expect((await run(exportMessagesCsv(intentTests), options)).json().subjects.intents.outcomes).toEqual(
      outcomes,
    );
  });

  test("a regression file holds them beside the names, and a rule that is gone is a regression", async () => {
    const file = exportRegression({ ...source, policy, cases });
    const catalog = fileOf(exportWorkspace({ ...source, policy, intents: intents.slice(1) }));
    expect((await run(file, { json: true })).json()).toMatchObject({
      cases: 8,
      subjects: { intents: { outcomes } },
    });
    const { subjects } = (await run(file, { catalog, json: true })).json();
    expect([subjects.names.baseline.regressions, subjects.intents.baseline.regressions]).toEqual([0, 2]);
  });

  test("`meaning` takes the configured embedder, and is refused without one", async () => {
    const file = exportWorkspace({ ...source, policy: { intentMatcher: "meaning" } });
    await expect(run(file)).rejects.toThrow("TOOLGATE_EMBEDDINGS_BASE_URL");
    const server = await startEmbeddingsServer({ topics: [["money", "refund", "reimburse"]] });
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      await server.close();
    });
    vi.stubEnv("TOOLGATE_EMBEDDINGS_BASE_URL", server.baseUrl);
    vi.stubEnv("TOOLGATE_EMBEDDINGS_MODEL", server.model);
    expect((await run(file, { json: true })).json().outcomes).toEqual({ ...outcomes, right: 2, missed: 0 });
  });
});
