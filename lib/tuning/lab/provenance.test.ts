import { expect, test } from "vitest";
import { caveatFor, provenanceOf } from "./provenance.ts";

const cases = [
  { origin: "typed" },
  { origin: "run", simulated: true },
  { origin: "synthetic" },
  { origin: "field" },
];
const caveat = (indexes, scorer) => caveatFor(provenanceOf(cases, indexes), scorer);

test("the caveat counts the cases on show that are not the user's own", () => {
  expect(caveat([0, 1, 2], "layered")).toBe(
    "Not your model's rates: 1 synthetic, 1 simulated, 1 of your own.",
  );
  expect(caveat([0], "layered")).toBeUndefined();
});

test("field reports are in-sample for layered alone", () => {
  expect(caveat([3], "layered")).toContain("in-sample");
  expect(caveat([3], "tokens")).toBe("Not your model's rates: 1 from field reports, none of your own.");
});
