import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, test, vi } from "vitest";
import { ok, outcome, restart, useApp } from "../server/testing/app.ts";
import { run } from "../server/testing/runs.ts";
import { addBackup } from "./backup.ts";
import { addPrune } from "./prune.ts";
import { printed } from "./testing/run.ts";

useApp();

function toolgate(...args) {
  const program = new Command().exitOverride();
  addPrune(program);
  addBackup(program);
  return printed(() => program.parseAsync(args, { from: "user" }));
}

const inDataDir = (...path) => join(process.env.TOOLGATE_DATA_DIR, ...path);

describe("prune", () => {
  test("deletes old runs under a running server, and keeps the audit log and what waits", async () => {
    const waiting = await run({ model: "manual" });
    const { now } = Date;
    const past = vi.spyOn(Date, "now").mockImplementation(() => now() - 3 * 86_400_000);
    const mission = await run({ workspaceId: "missions", mode: "mission", prompt: "Calculate 1 + 2" });
    await ok("POST", `/api/missions/${mission.id}/approve`);
    past.mockRestore();
    const recent = await run();

    expect((await toolgate("prune", "--older-than", "1w")).stdout).toMatch(/^Deleted 0 runs/);
    expect((await toolgate("prune", "--older-than", "2d", "--dry-run")).stdout).toMatch(
      /^Would delete 1 run in 1 conversation that ended before \d{4}-/,
    );
    const deleted = await toolgate("prune", "--older-than", "48h", "--json");
    expect(deleted.json()).toMatchObject({ ok: true, runs: 1, conversations: 1, dryRun: false });
    expect((await ok("GET", "/api/runs")).runs.map(({ id }) => id)).toEqual([recent.id, waiting.id]);
    expect((await ok("GET", "/api/audit")).records).toMatchObject([{ mission_id: mission.id }]);
  });

  test("does not guess between a data directory and PostgreSQL", async () => {
    await restart({ DATABASE_URL: "postgres://db.invalid/toolgate" });
    await expect(toolgate("prune", "--older-than", "1s", "--data-dir", inDataDir())).rejects.toThrow(
      "different databases",
    );
  });

  test.each(["30", "d", "-1d", "1.5d", "3mo", "1y"])("refuses the age %s", async (age) => {
    await expect(toolgate("prune", "--older-than", age)).rejects.toThrow("such as 30d");
  });
});

describe("backup", () => {
  test("copies a running server's database, from which another can start", async () => {
    await restart({ DATABASE_URL: undefined });
    const done = await run();
    const { file } = (await toolgate("backup", inDataDir("it's restored", "toolgate.db"), "--json")).json();
    const later = await run();

    await restart({ TOOLGATE_DATA_DIR: join(file, "..") });
    expect(await ok("GET", `/api/runs/${done.id}`)).toEqual(done);
    expect(await outcome("GET", `/api/runs/${later.id}`)).toBe("404 not-found");
  });

  test("overwrites nothing", async () => {
    await restart({ DATABASE_URL: undefined });
    await ok("GET", "/api/health");
    writeFileSync(inDataDir("taken"), "Mine");
    await expect(toolgate("backup", inDataDir("taken"))).rejects.toThrow("exists already");
    expect(readFileSync(inDataDir("taken"), "utf8")).toBe("Mine");
  });

  test("leaves PostgreSQL to pg_dump", async () => {
    await restart({ DATABASE_URL: "postgres://db.invalid/toolgate" });
    await expect(toolgate("backup", inDataDir("copy.db"))).rejects.toThrow("pg_dump");
  });
});

test("neither takes a mistyped directory for an empty database", async () => {
  await restart({ DATABASE_URL: undefined });
  const flag = ["--data-dir", inDataDir("typo")];
  await expect(toolgate("prune", "--older-than", "1d", ...flag)).rejects.toThrow("There is no database");
  await expect(toolgate("backup", inDataDir("copy.db"), ...flag)).rejects.toThrow("There is no database");
  expect(existsSync(inDataDir("typo"))).toBe(false);
});
