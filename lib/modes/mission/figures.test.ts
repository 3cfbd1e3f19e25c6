import { expect, test } from "vitest";
import { figuresBySource } from "./figures.ts";

const BASE = {
  selector: "words",
  model: null,
  injected: false,
  mocked: false,
  intent: "search",
  tool: "web_search",
  allowed: true,
  confidence: 1,
  outcome: "succeeded",
  count: 1,
};
const figuresOf = (...tallies) => figuresBySource(tallies.map((tally) => ({ ...BASE, ...tally })))[0];

test("a band holds its lower edge, and no mission that was cut short or selected nothing", () => {
  const { confidence } = figuresOf(
    { confidence: 0, outcome: "mismatch", count: 2 },
    { confidence: 0.59 },
    { confidence: 0.6, count: 3 },
    { confidence: 0.6, outcome: "tool-failed" },
    { confidence: 1 },
    { outcome: "interrupted" },
    { confidence: null, outcome: "no-selection" },
  );
  expect(confidence.map(({ hits, size }) => `${hits}/${size}`)).toEqual(["0/2", "0/0", "1/1", "3/4", "1/1"]);
});

test("accuracy leaves out what no rule restricts, and the commonest mismatch comes first", () => {
  const { accuracy, mismatches, total } = figuresOf(
    { count: 4 },
    { tool: "calculate", allowed: false },
    { tool: "reflect", allowed: false, count: 2 },
    { intent: null, allowed: null },
  );
  expect(total).toBe(8);
  expect(accuracy).toEqual([{ intent: "search", hits: 4, size: 7 }]);
  expect(mismatches.map(({ tool, hits, size }) => [tool, hits, size])).toEqual([
    ["reflect", 2, 7],
    ["calculate", 1, 7],
  ]);
});
