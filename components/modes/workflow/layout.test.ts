import fc from "fast-check";
import { expect, test } from "vitest";
import { draw } from "./layout.ts";

const actionsAfter = (lists) =>
  lists.map((after) => ({ kind: "action", after: [...new Set(after.map((node) => node % lists.length))] }));

test("branches stand side by side, and in one column that fits when the room is narrow", () => {
  const nodes = actionsAfter([[], [0], [0], [1, 2]]);
  const rows = (room) => new Set(draw(nodes, room).boxes.map(({ top }) => top)).size;
  expect([rows(600), rows(260)]).toEqual([3, 4]);
  expect(draw(nodes, 260).width).toBeLessThanOrEqual(260);
});

test("any graph, cycles and all, is drawn with no box on another", () => {
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(graphs, fc.constantFrom(260, 900), (lists, room) => {
      const { boxes, edges } = draw(actionsAfter(lists), room);
      for (const box of boxes) {
        expect(
          boxes.filter(
            ({ left, top }) => Math.abs(left - box.left) < box.width && Math.abs(top - box.top) < box.height,
          ),
        ).toEqual([box]);
      }
      for (const { path } of edges) expect(path).toMatch(/^M[\d\s.,LQHV-]+$/);
    }),
    { seed: 5, numRuns: 40 },
  );
});
