import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ciCommands, INSTALL } from "../../../components/deploy/snippets/library.ts";
import { STACKS } from "../../../components/deploy/snippets/stacks.ts";
import { startToolgate } from "../../../e2e/support/server.ts";
import { exportRegression } from "../../../lib/formats/cases/regression-file.ts";
import { startProvider } from "../../../lib/models/testing/provider-server.ts";
import { ROOT } from "../../setup.mjs";
import { SCHEMA, TOOL } from "./agents/shop.ts";
import { PROGRAMS, WORKSPACE_FILE } from "./programs.ts";
import { compile, installPython, isPinned, shell, writeProject } from "./project.ts";

const TOKEN = "the-shared-servers-token-0123456789";
const KEY = "sk-the-agents-own-key";
const SHOP = { name: "Shop", tools: [{ ...TOOL, parameters: SCHEMA }], intents: [], policy: {} };

const fileOf = (workspace) => JSON.stringify({ format: "toolgate-workspace", version: 1, workspace });

const calling = (name, order_id) => ({ calls: [{ name, arguments: { order_id } }] });
const TRACED = [
  calling("get_order", "ord_12345"),
  calling("get_order", "ord_7K2M9"),
  { text: "It has shipped." },
];
const GUARDED = [calling("fetch_order", "ord_7K2M9"), ...TRACED];
const LISTING = [calling("list_order"), calling("list_orders")];

const packagesIn = (install) => install?.split(" ").slice(2) ?? [];

const root = mkdtempSync(join(tmpdir(), "toolgate-snippets-"));
const library = join(root, "library");

/** Most snippets have another text on a shared server. Not the library's, and the Responses agent has Chat's. */
const RUNS = PROGRAMS.flatMap((program) =>
  (program.way === "library" || program.agent === "responses" ? [false] : [false, true]).map((isShared) => {
    const { stack, variant, agent } = program;
    const name = [...new Set([stack, variant, agent, isShared && "shared"])].filter(Boolean).join(" ");
    return { ...program, isShared, name, folder: join(root, `${program.way} ${name}`) };
  }),
);
const runsOf = (...ways) => RUNS.filter(({ way }) => ways.includes(way));

let servers = [];
let typeErrors: string;

beforeAll(async () => {
  writeProject(library, { [WORKSPACE_FILE]: fileOf(SHOP) }, []);
  await Promise.all([
    installPython(),
    shell(INSTALL, library, { ...process.env, CLONE: ROOT }),
    startServers(),
  ]);
  for (const run of RUNS) await prepare(run);
  typeErrors = await compile(root);
});

afterAll(async () => {
  await Promise.all([...servers, ...RUNS.map(({ model }) => model)].map((server) => server?.close()));
  rmSync(root, { recursive: true });
});

async function startServers() {
  for (const run of RUNS) {
    const script = run.way === "traces" ? TRACED : run.variant === "curl" ? LISTING : GUARDED;
    run.model = await startProvider(run.server, script, { apiKey: KEY });
  }
  const TOOLGATE_ALLOWED_UPSTREAMS = RUNS.map(({ model }) => model.baseUrl).join();
  const env = { TOOLGATE_TOKEN: TOKEN, TOOLGATE_ALLOWED_UPSTREAMS };
  servers = await Promise.all([startToolgate(), startToolgate({ env })]);
}

async function api(url, method = "GET", body = undefined) {
  const response = await fetch(url, {
    method,
    headers: { "x-toolgate-token": TOKEN },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response.json();
}

/** Gives a run a workspace with no tools of its own, and writes its project. */
async function prepare(run) {
  const { isShared, way, model, folder } = run;
  const workspaces = `${servers[Number(isShared)].url}/api/workspaces`;
  run.base = `${workspaces}/${(await api(workspaces, "POST", { name: "Shop", tools: [] })).id}`;
  const { provider, baseUrl } = model.model;
  if (way === "proxy")
    await api(`${run.base}/proxy`, "PATCH", { mode: "enforce", upstream: { provider, baseUrl } });

  const direct = { base: new URL(baseUrl).origin };
  const { files, command, install } = run.build({ base: run.base, needsToken: isShared }, direct);
  const installed = packagesIn(install);
  const isPython = "main.py" in files;
  if (isPython) expect(installed.filter((name) => !isPinned(name))).toEqual([]);
  if (way === "library") cpSync(library, folder, { recursive: true, verbatimSymlinks: true });
  writeProject(folder, files, isPython ? [] : [...run.packages, ...installed]);
  run.command = command;
}

/** It gets nothing of our environment, so LangSmith has no key. Its clients' default address is the model's. */
async function execute({ command, folder, model, way, isShared }) {
  const output = await shell(command, folder, {
    PATH: process.env.PATH,
    OPENAI_API_KEY: KEY,
    ANTHROPIC_API_KEY: KEY,
    OPENAI_BASE_URL: model.baseUrl,
    ANTHROPIC_BASE_URL: new URL(model.baseUrl).origin,
    // A busy machine may take longer than the exporters' ten seconds.
    OTEL_EXPORTER_OTLP_TIMEOUT: "120000",
    ...(isShared && { TOOLGATE_TOKEN: TOKEN }),
    // A tracing snippet replaces the Agents SDK's exporter. Any other leaves it on, and it would call OpenAI.
    ...(way !== "traces" && { OPENAI_AGENTS_DISABLE_TRACING: "1" }),
  });
  expect(model.refusals).toEqual([]);
  expect(JSON.stringify(model.requests)).not.toContain(TOKEN);
  return output;
}

test("every snippet has a program", () => {
  const tested = PROGRAMS.map(({ stack, way, variant }) => STACKS[stack][way][variant] ?? STACKS[stack][way]);
  const untested = Object.values(STACKS).flatMap(({ label, proxy = {}, traces, library = [] }) =>
    [...Object.values(proxy), ...Object.values(traces), library]
      .flat()
      .filter((snippet) => !tested.includes(snippet))
      .map(() => label),
  );
  expect(untested).toEqual([]);
});

test("the TypeScript ones compile, under strict", () => {
  expect(typeErrors).toBe("");
});

describe.concurrent("a wrong name and an invented id never reach the tool", () => {
  test.for(runsOf("proxy", "library").filter(({ variant }) => variant !== "curl"))("$name", async (run) => {
    expect(await execute(run)).toBe("get_order ord_7K2M9\nIt has shipped.");
    expect(run.model.requests).toHaveLength(GUARDED.length);
  });
});

describe.concurrent("a wrong name is corrected", () => {
  test.for(RUNS.filter(({ variant }) => variant === "curl"))("$name", async (run) => {
    const { message } = JSON.parse(await execute(run)).choices[0];
    expect(message.tool_calls).toMatchObject([{ function: { name: "list_orders" } }]);
  });
});

describe.concurrent("the trace is one conversation in Insights, where the invented id is caught", () => {
  test.for(runsOf("traces"))("$name", async (run) => {
    expect(await execute(run)).toBe("get_order ord_12345\nget_order ord_7K2M9\nIt has shipped.");
    const counts = { conversations: 1, calls: 2, failed: 1, rejected: 1, caught: 1, unchecked: 0 };
    expect(await api(`${run.base}/insights`)).toMatchObject(counts);
  });
});

test("an agent ends well although its traces are refused", async () => {
  const model = await startProvider("openai-compatible", TRACED);
  onTestFinished(model.close);
  const { build, packages } = PROGRAMS.find(({ way, agent }) => way === "traces" && agent === "chat");
  const absent = { base: `${servers[0].url}/api/workspaces/absent` };
  const { files, command, install } = build(absent, { base: new URL(model.baseUrl).origin });
  const folder = join(root, "refused");
  writeProject(folder, files, [...packages, ...packagesIn(install)]);
  await compile(folder);
  expect(await execute({ command, folder, model })).toContain("It has shipped.");
});

test("the CI commands pass, until a change makes a case end worse", async () => {
  const cases = [{ origin: "typed", called: "get_ordr", expected: ["get_order"] }];
  writeFileSync(join(library, "shop.cases.json"), exportRegression({ ...SHOP, cases }));
  const check = () => shell(ciCommands(WORKSPACE_FILE, "shop.cases.json"), library);
  await check();
  writeFileSync(join(library, WORKSPACE_FILE), fileOf({ ...SHOP, policy: { threshold: 1 } }));
  await expect(check()).rejects.toThrow(/not met +--max-regressions/);
});
