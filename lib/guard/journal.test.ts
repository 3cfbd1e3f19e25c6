import { expect, test, vi } from "vitest";
import { EMPTY_TIMELINE } from "../events/timeline.ts";
import { Journal } from "./journal.ts";

const delta = (kind, text) => ({ type: `${kind}-delta`, step: 1, text });

test("neighbouring deltas of a kind are written as one, without waiting for a flush", async () => {
  const write = vi.fn(async () => {});
  const journal = new Journal(EMPTY_TIMELINE, write);
  journal.record({ type: "step-started", step: 1 });
  for (const event of [delta("reasoning", "a"), delta("text", "b"), delta("text", "c")])
    journal.record(event);

  await vi.waitUntil(() => write.mock.calls.length > 0, 10_000);
  expect(write.mock.calls[0][0].map(({ text }) => text)).toEqual([undefined, "a", "bc"]);
  expect(journal.timeline.steps[0]).toMatchObject({ reasoning: "a", text: "bc" });
});

test("after a failed write nothing more is written, so the events have no gap", async () => {
  const write = vi.fn().mockRejectedValueOnce(new Error("disk full"));
  const journal = new Journal(EMPTY_TIMELINE, write);
  for (const step of [1, 2]) {
    journal.record({ type: "step-started", step });
    await expect(journal.flush()).rejects.toThrow("disk full");
  }
  expect(write).toHaveBeenCalledOnce();
});
