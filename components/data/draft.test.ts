import { expect, it } from "vitest";
import { mergeDraft, withChanges } from "./draft.ts";

const conflictsOf = (...versions) => mergeDraft(...versions).conflicts.flatMap(({ path }) => path);

const saved = { name: "a", note: "" };
const draft = withChanges(undefined, saved, { note: "mine" });

it("is gone once it is typed back to what is saved", () => {
  expect(draft?.changes).toEqual({ note: "mine" });
  expect(withChanges(draft, saved, { note: "" })).toBeUndefined();
});

it("clashes only where the same field was saved with another value", () => {
  expect(conflictsOf(draft, { name: "b", note: "" })).toEqual([]);
  expect(conflictsOf(draft, { name: "a", note: "mine" })).toEqual([]);
  expect(conflictsOf(draft, { name: "a", note: "theirs" })).toEqual(["note"]);
});

it("keeps a clash through further typing", () => {
  const theirs = { name: "a", note: "theirs" };
  expect(conflictsOf(withChanges(draft, theirs, { note: "mine!" }), theirs)).toEqual(["note"]);
});

it("takes an edit on top of a change that has shown through", () => {
  const theirs = { name: "b", note: "" };
  expect(conflictsOf(withChanges(draft, theirs, { name: "bc" }), theirs)).toEqual([]);
});
