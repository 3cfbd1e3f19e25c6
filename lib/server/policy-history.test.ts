import { beforeEach, expect, test } from "vitest";
import { ok, outcome, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";

useApp();

let workspace: string;
beforeEach(async () => {
  workspace = `/api/workspaces/${await newWorkspace({ policy: { maxRetries: 1 } })}`;
});

const apply = (patch, note) => ok("POST", `${workspace}/policy-versions`, { patch, note });
const history = async () =>
  (await ok("GET", `${workspace}/policy-versions`)).versions.map(({ number, cause, policy, note }) => [
    number,
    cause,
    policy,
    note,
  ]);

test("an Apply is a version, after the policy that it first replaced", async () => {
  expect((await apply({ threshold: 0.6 }, "Stricter")).policy).toEqual({ maxRetries: 1, threshold: 0.6 });
  await apply({ maxRetries: null });
  expect(await history()).toEqual([
    [3, "applied", { threshold: 0.6 }, undefined],
    [2, "applied", { maxRetries: 1, threshold: 0.6 }, "Stricter"],
    [1, "replaced", { maxRetries: 1 }, undefined],
  ]);
});

test("a revert restores the whole policy, and keeps the one that was set by an ordinary edit", async () => {
  await apply({ threshold: 0.6 });
  await ok("PATCH", workspace, { edits: [{ type: "patch-policy", patch: { feedback: "bare" } }] });
  await ok("POST", `${workspace}/policy-versions/1/revert`);
  expect((await ok("GET", workspace)).policy).toEqual({ maxRetries: 1 });
  expect((await history()).slice(0, 2)).toEqual([
    [4, "reverted", { maxRetries: 1 }, "Back to version 1"],
    [3, "replaced", { maxRetries: 1, threshold: 0.6, feedback: "bare" }, undefined],
  ]);
});

test("two Applies at once add up", async () => {
  await Promise.all([apply({ threshold: 0.6 }), apply({ maxSuggestions: 1 })]);
  expect((await history())[0].slice(0, 3)).toEqual([
    3,
    "applied",
    { maxRetries: 1, threshold: 0.6, maxSuggestions: 1 },
  ]);
});

test("what is refused leaves no version", async () => {
  expect(await outcome("POST", `${workspace}/policy-versions`, { patch: { threshold: 9 } })).toBe(
    "400 invalid-request",
  );
  for (const number of ["1", "first"]) {
    expect(await outcome("POST", `${workspace}/policy-versions/${number}/revert`)).toBe("404 not-found");
  }
  expect(await history()).toEqual([]);
});

test("an Apply or a revert is refused where the policy is no longer its base", async () => {
  const base = { maxRetries: 1 };
  const post = (path, body) => outcome("POST", `${workspace}/policy-versions${path}`, { ...body, base });
  expect(await post("", { patch: { threshold: 0.6 } })).toBe("200");
  expect(await post("", { patch: { maxSuggestions: 1 } })).toBe("200");
  expect(await post("", { patch: { threshold: 0.7 } })).toBe("409 edit-conflict");
  expect(await post("/1/revert", {})).toBe("409 edit-conflict");
  expect((await ok("GET", workspace)).policy).toEqual({ maxRetries: 1, threshold: 0.6, maxSuggestions: 1 });
  expect(await history()).toHaveLength(3);
});
