import { expect, test } from "vitest";
import { editFile, FILE_LIMITS, listDirectory, readFile, searchFiles, writeFile } from "./files.ts";

const files = Object.freeze({ "/notes.md": "one\ntwo two\n", "src/a.ts": "// Notes", "src/lib/b.ts": "" });

test.each(["notes.md", "./notes.md", "/src/../notes.md", "../../notes.md", "src\\..\\notes.md"])(
  "%s is the same file",
  (path) => {
    expect(readFile(files, path)).toMatchObject({ result: "one\ntwo two\n" });
  },
);

test.each([
  [readFile(files, "gone.md"), "file not found: gone.md"],
  [readFile(files, "constructor"), "file not found: constructor"],
  [readFile(files, "src"), "is a directory: src"],
  [writeFile(files, "/", ""), "is a directory: /"],
  [writeFile(files, "notes.md/x", ""), "not a directory: notes.md"],
  [listDirectory(files, "sr"), "directory not found: sr"],
  [editFile(files, "notes.md", "three", ""), "does not occur"],
  [editFile(files, "notes.md", "two", ""), "more than once"],
  [editFile(files, "notes.md", "", "x"), "is empty"],
  [searchFiles(files, " "), "is empty"],
])("failure %#", (outcome, error) => {
  expect(outcome).toMatchObject({ ok: false, error: expect.stringContaining(error) });
});

test("a write reports the change under the key that the file already has", () => {
  expect(writeFile(files, "notes.md", "é")).toMatchObject({
    result: { bytes: 2, created: false },
    written: { "/notes.md": "é" },
  });
});

test("a file may be named __proto__", () => {
  const outcome = writeFile(files, "__proto__", "text");
  expect(readFile({ ...(outcome.ok && outcome.written) }, "__proto__")).toMatchObject({ result: "text" });
});

test("an edit takes its new text literally", () => {
  expect(editFile(files, "notes.md", "two two", "$&")).toMatchObject({
    result: { line: 2 },
    written: { "/notes.md": "one\n$&\n" },
  });
});

test("sizes and counts are capped", () => {
  const many = (count: number, text: string) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, text]));
  const full = "x".repeat(FILE_LIMITS.fileBytes);
  expect(writeFile({}, "a", `${full}x`)).toMatchObject({ error: expect.stringContaining("too large") });
  expect(writeFile(many(FILE_LIMITS.files, ""), "a", "")).toMatchObject({
    error: expect.stringContaining("too many"),
  });
  expect(writeFile(many(20, full), "a", "x")).toMatchObject({ error: expect.stringContaining("no space") });
  expect(writeFile(many(20, full), "f0", "x").ok).toBe(true);
  expect(searchFiles(many(60, ""), "f")).toMatchObject({ result: { omitted: 10 } });
});

test("a listing shows one level", () => {
  expect(listDirectory(files, "")).toMatchObject({ result: { path: ".", entries: ["notes.md", "src/"] } });
  expect(listDirectory(files, "src/")).toMatchObject({ result: { entries: ["a.ts", "lib/"] } });
});

test("a search finds names, then lines, and takes globs", () => {
  expect(searchFiles(files, "NOTES")).toMatchObject({
    result: { matches: [{ path: "notes.md" }, { path: "src/a.ts", line: 1, text: "// Notes" }] },
  });
  expect(searchFiles(files, "src/**/*.ts")).toMatchObject({
    result: { matches: [{ path: "src/a.ts" }, { path: "src/lib/b.ts" }] },
  });
});
