import { expect, test } from "vitest";
import { importRun } from "../../contract/run-file.ts";
import { attemptsOf, rejectionOf } from "../../events/attempts.ts";
import { timelineOf } from "../../events/timeline.ts";
import { loadSampleRuns } from "./load.ts";

const STORIES = {
  "no-validator": "send_email",
  "bare-error": "send_email ✗, send_email ✗, send_email ✗",
  "with-feedback": "send_email ✗, find_customer, send_email ✗, find_customer, get_order ✗, list_orders",
  "name-for-an-id": "issue_voucher, issue_voucher, issue_voucher",
};

test.each(await loadSampleRuns())("$id imports, names its model and tells its story", ({ id, file }) => {
  const read = importRun(file);
  expect(read).toMatchObject({ ok: true, warnings: [] });
  const timeline = timelineOf(read.run.events);
  expect(timeline.start.model.id).toMatch(/^SmolLM2-1.7B-Instruct/);
  expect(timeline.start.fault).toBeUndefined();
  const story = attemptsOf(timeline).map((each) => `${each.proposed.name}${rejectionOf(each) ? " ✗" : ""}`);
  expect(story.join(", ")).toBe(STORIES[id]);
  expect(read.run.requests).toHaveLength(timeline.steps.length);
});
