import { expect, test } from "vitest";
import { reportOf } from "../modes/mission/audit-record.ts";
import { runToEnd } from "../run/testing/harness.ts";
import { fates } from "../run/testing/scripted.ts";
import { MISSION_SAMPLES } from "./missions.ts";

const [{ workspace }] = MISSION_SAMPLES;

const STORIES = {
  "A forced mismatch": [{ outcome: "mismatch", tool_used: "calculate", forced: true }, ["call-rejected"]],
  "An allowed tool": [{ intent: "calculation", execution_result: { result: 150 } }, ["tool-succeeded"]],
  "The model picks wrongly": [{ outcome: "mismatch", injected: true }, ["call-rejected"]],
  "The word matcher": [{ tool_used: "web_extract", selector: "words", mocked: true }, ["tool-succeeded"]],
  "Nothing fits": [{ outcome: "no-selection", tool_used: null }, []],
  "No second chance": [{ outcome: "rejected", tool_used: "web_serach" }, ["call-rejected"]],
  "A tool that fails": [{ tool_allowed: true, error: expect.stringMatching(/zero/) }, ["tool-failed"]],
  "Two approvals": [{ tool_used: "mployer_login" }, ["tool-succeeded"], 2],
  "Only the first call": [{ tool_input: expect.stringContaining("Tokyo") }, ["tool-succeeded", undefined]],
};

test.each(workspace.examples)("$title tells the story of its note", async ({ title, prompt, ...example }) => {
  const [record, calls, approvals = 1] = STORIES[title];
  const run = await runToEnd(workspace, prompt, example);
  expect(reportOf("id", run.timeline).record).toMatchObject(record);
  expect(fates(run)).toEqual(calls);
  expect(run.events.filter(({ type }) => type === "approval-requested")).toHaveLength(approvals);
});
