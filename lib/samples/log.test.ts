import { expect, test } from "vitest";
import { Analysis } from "../insights/analysis.ts";
import { createJudge } from "../insights/judge.ts";
import { propose } from "../insights/proposals/propose.ts";
import { NoteTaker } from "../logs/notes.ts";
import { readLog } from "../logs/read-log.ts";
import { workspaceSchema } from "../workspace/schema.ts";
import { sampleLog } from "./log.ts";

const ENDS_AT = Date.UTC(2026, 0, 29);

test("the sample log shows each kind of problem, under names that say it is made up", async () => {
  const workspace = workspaceSchema.parse({ name: "Empty", tools: [] });
  const conversations = [];
  const analysis = new Analysis(createJudge(workspace), (counted) =>
    conversations.push(...counted.map(({ conversation }) => conversation)),
  );
  async function* bytes() {
    yield new TextEncoder().encode(sampleLog(ENDS_AT));
  }
  const notes = new NoteTaker();
  await analysis.read(readLog(bytes(), notes));
  const insights = await analysis.finish();
  expect(notes).toMatchObject({ skipped: 0, warnings: [] });
  expect(insights.models.every(({ model }) => model.startsWith("made-up/"))).toBe(true);
  expect(insights.periods).toHaveLength(28);
  expect(insights.problems.map(({ tool, gate }) => `${tool} ${gate ?? "error"}`).sort()).toEqual([
    "book_bike error",
    "cancel_booking values",
    "check_stock error",
    "get_bookings name",
    "send_receipt values",
  ]);
  for (const outcome of ["caught", "worked", "missed", "recovered", "repeated"])
    expect(insights[outcome], outcome).toBeGreaterThan(0);
  const proposals = await propose(conversations, workspace);
  expect(proposals[0].problems[0]).toBe(insights.problems[0].id);
  expect(proposals.map(({ kind }) => kind)).toContain("alias");
});
