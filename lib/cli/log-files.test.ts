import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { logFiles } from "./log-files.ts";

const root = mkdtempSync(join(tmpdir(), "toolgate-logs-"));
afterAll(() => rmSync(root, { recursive: true }));

test("a folder gives its logs at any depth, each once, and a named file is taken whatever its name", async () => {
  for (const folder of ["deep", "empty"]) mkdirSync(join(root, folder));
  for (const name of ["b.jsonl", "deep/a.csv.gz", "notes.txt", "README.md"])
    writeFileSync(join(root, name), name);
  const files = await logFiles([root, join(root, "b.jsonl"), join(root, "notes.txt")]);
  expect(files.map(({ name }) => relative(root, name))).toEqual([
    "b.jsonl",
    join("deep", "a.csv.gz"),
    "notes.txt",
  ]);
  expect(await text(files[0].open())).toBe("b.jsonl");
  await expect(logFiles([join(root, "empty")])).rejects.toThrow("This folder has no");
  await expect(logFiles([join(root, "gone")])).rejects.toThrow("There is no such file");
});
