import { describe, expect, it } from "vitest";
import { applyEdit } from "./apply-edit.ts";
import { workspaceSchema } from "./schema.ts";

const workspace = workspaceSchema.parse({ name: "Test", tools: [], files: { "a.txt": "A", "b.txt": "B" } });
const base = { path: "a.txt", text: "A" };
const put = (path, from) =>
  applyEdit(workspace, { type: "put-file", file: { path, text: "new" }, base: from });

describe("virtual files", () => {
  it("adds, replaces, moves and removes one, and leaves the others", () => {
    expect(put("constructor").workspace.files).toEqual({ ...workspace.files, constructor: "new" });
    expect(put("a.txt", base).workspace.files).toEqual({ "a.txt": "new", "b.txt": "B" });
    expect(put("c.txt", base).workspace.files).toEqual({ "c.txt": "new", "b.txt": "B" });
    expect(applyEdit(workspace, { type: "remove-file", path: "a.txt" }).workspace.files).toEqual({
      "b.txt": "B",
    });
  });

  it("never writes over another file, or over a change that the editor has not seen", () => {
    expect(put("b.txt").code).toBe("name-taken");
    expect(put("b.txt", base).code).toBe("name-taken");
    expect(put("a.txt", { ...base, text: "older" }).code).toBe("edit-conflict");
  });
});
