import { beforeEach, expect, test } from "vitest";
import { LIMITS } from "../base/limits.ts";
import { sharedServices } from "./open-services.ts";
import { ok, outcome, restart, useApp } from "./testing/app.ts";
import { newWorkspace, run, TOOLS } from "./testing/runs.ts";

useApp();

let workspace: string;
beforeEach(async () => {
  workspace = `/api/workspaces/${await newWorkspace()}`;
});

const add = (cases, more = {}) => ok("POST", `${workspace}/cases`, { cases, ...more });
const change = (body) => ok("PATCH", `${workspace}/cases`, body);
const list = async (path = workspace) => (await ok("GET", `${path}/cases`)).cases;
const labels = async (path = workspace) =>
  (await list(path)).map(({ called, expected }) => [called, expected]);

test("cases come back exactly, in order, after a restart", async () => {
  const odd = {
    called: " a\0b\n",
    expected: [],
    arguments: { deep: [1, null] },
    origin: "run",
    simulated: true,
  };
  await add([odd, { called: "" }]);
  await restart();
  expect(await list()).toEqual([
    { ...odd, id: expect.any(String) },
    { called: "", expected: null, origin: "typed", id: expect.any(String) },
  ]);
});

test("a repeat fills in what is missing, and replaces a label only when asked", async () => {
  await add([{ called: "a" }, { called: "b", expected: ["deploy"] }]);
  const again = [
    { called: "a", expected: [] },
    { called: "b", expected: ["slow"] },
    { called: "c" },
    { called: "c", proposed: "slow" },
  ];
  expect(await add(again)).toMatchObject({
    added: [{ called: "c", proposed: "slow" }],
    updated: [{ called: "a" }],
    repeats: 3,
    conflicts: 1,
  });
  expect(await labels()).toEqual([
    ["a", []],
    ["b", ["deploy"]],
    ["c", null],
  ]);
  await add(again, { relabel: true });
  expect((await labels())[1]).toEqual(["b", ["slow"]]);
});

test("a case is its name, arguments and intent", async () => {
  const { added } = await add([
    { called: "a" },
    { called: "a", arguments: { x: 1, y: 2 } },
    { called: "a", intent: "ship" },
  ]);
  const find = async (call) => (await ok("POST", `${workspace}/cases/find`, call)).case;
  expect(await find({ called: "a", arguments: {} })).toEqual(added[0]);
  expect(await find({ called: "a", arguments: { y: 2, x: 1 } })).toEqual(added[1]);
  expect(await find({ called: "a", intent: "other" })).toBeNull();
});

test("the same case sent twice at once is kept once", async () => {
  await Promise.all([add([{ called: "a" }]), add([{ called: "a" }])]);
  expect(await list()).toHaveLength(1);
});

test("labelling is all or nothing, and makes the label a person's", async () => {
  const [{ id }] = (await add([{ called: "a", expected: [], labelledBy: "model" }])).added;
  const label = [{ id, expected: ["slow", "slow"] }];
  expect(
    await outcome("PATCH", `${workspace}/cases`, { label: [...label, { id: "gone", expected: [] }] }),
  ).toBe("404 not-found");
  expect(await labels()).toEqual([["a", []]]);
  await change({ label });
  expect(await list()).toEqual([{ id, called: "a", expected: ["slow"], origin: "typed" }]);
});

test("a deleted case can be put back in its place, and an id in use overwrites nothing", async () => {
  const { added } = await add([{ called: "a" }, { called: "b" }]);
  expect(await change({ remove: [added[0].id, "gone"] })).toEqual({ labelled: 0, removed: 1 });
  await add([added[0], { id: added[1].id, called: "c" }]);
  expect(await list()).toMatchObject([...added, { called: "c" }]);
});

test("labels and proposals follow a rename, unless it is refused", async () => {
  await add([
    { called: "a", expected: ["deploy", "slow"] },
    { called: "b", proposed: "deploy" },
  ]);
  const rename = (name) => ({ edits: [{ type: "put-tool", base: TOOLS[1], tool: { name } }] });
  expect(await outcome("PATCH", workspace, rename("slow"))).toBe("409 name-taken");
  await ok("PATCH", workspace, rename("ship"));
  expect(await list()).toMatchObject([{ expected: ["ship", "slow"] }, { expected: null, proposed: "ship" }]);
});

test("a copy of a workspace has its own cases, and a deleted one leaves none", async () => {
  const [{ id }] = (await add([{ called: "a" }])).added;
  const copy = `/api/workspaces/${(await ok("POST", `${workspace}/copies`, {})).id}`;
  await change({ label: [{ id, expected: [] }] });
  await ok("DELETE", workspace);
  expect(await labels(copy)).toEqual([["a", null]]);
  expect(await outcome("GET", `${workspace}/cases`)).toBe("404 not-found");
  expect(await outcome("POST", `${workspace}/cases`, { cases: [] })).toBe("404 not-found");
  expect(await (await sharedServices()).db.selectFrom("cases").select("id").execute()).toHaveLength(1);
});

test.each([
  ["no name", { expected: [] }],
  ["another catalog", { called: "a", catalog: "other" }],
  ["huge arguments", { called: "a", arguments: { text: "x".repeat(LIMITS.argumentBytes) } }],
])("a case with %s is refused, with those beside it", async (_what, item) => {
  expect(await outcome("POST", `${workspace}/cases`, { cases: [{ called: "fine" }, item] })).toBe(
    "400 invalid-request",
  );
  expect(await list()).toEqual([]);
});

test("a workspace holds 100,000 cases and no more", { timeout: 120_000 }, async () => {
  const numbered = (length) => Array.from({ length }, (_, at) => ({ called: `name_${at}` }));
  expect(await outcome("POST", `${workspace}/cases`, { cases: numbered(LIMITS.cases + 1) })).toBe(
    "400 invalid-request",
  );
  expect((await add(numbered(LIMITS.cases))).added).toHaveLength(LIMITS.cases);
  expect(await outcome("POST", `${workspace}/cases`, { cases: [{ called: "one_more" }] })).toBe(
    "413 too-large",
  );
  expect(await add(numbered(1))).toMatchObject({ repeats: 1 });
});

test("the misses of a workspace's runs are offered once each, until they are kept", async () => {
  const miss = (name, workspaceId = workspace.split("/").at(-1)) =>
    run({ workspaceId, prompt: "Show the git status", fault: { kind: "typo", name } });
  for (const name of ["git_staus", "gti_status", "git_staus"]) await miss(name);
  await miss("git_elsewhere", await newWorkspace());
  const misses = async () => (await ok("GET", `${workspace}/misses`)).cases;

  const offered = await misses();
  expect(offered).toMatchObject([{ called: "git_staus", proposed: "git_status" }, { called: "gti_status" }]);
  await add(offered.slice(0, 1));
  expect(await misses()).toMatchObject([{ called: "gti_status" }]);
  expect(await outcome("GET", "/api/workspaces/absent/misses")).toBe("404 not-found");
});

test("a value case is found by its reference, and a renamed tool leaves its label alone", async () => {
  const known = [{ value: "git_status", excerpt: "Run git_status", where: "the user's message" }];
  const item = { called: "git_stat", reference: { tool: "run", parameter: "job", kind: "name", known } };
  await add([
    { ...item, expected: ["git_status"] },
    { called: "git_stat", expected: ["git_status"] },
  ]);
  const base = (await ok("GET", workspace)).tools.find(({ name }) => name === "git_status");
  await ok("PATCH", workspace, { edits: [{ type: "put-tool", base, tool: { ...base, name: "git_state" } }] });
  const find = async (call) => (await ok("POST", `${workspace}/cases/find`, call)).case;
  expect(await find(item)).toMatchObject({ ...item, expected: ["git_status"] });
  expect(await find({ called: "git_stat" })).toMatchObject({ expected: ["git_state"] });
});
