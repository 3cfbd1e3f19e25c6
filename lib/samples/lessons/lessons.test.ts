import { describe, expect, test } from "vitest";
import { meets, outcomeOfRun, solutionOf } from "../../lessons/checks.ts";
import { lessonSchema } from "../../lessons/schema.ts";
import { setupOf } from "../../lessons/setup.ts";
import { reportFor } from "../../modes/reports.ts";
import { framesOf } from "../../reports/frames.ts";
import { runToEnd } from "../../run/testing/harness.ts";
import { judgeLesson } from "../../server/lessons/jobs.ts";
import { showSampleLog } from "../../server/lessons/sample-log.ts";
import { SHIPPED_LESSONS } from "./index.ts";
import { DECOYS } from "./testing/decoys.ts";

function play(lesson, { prompt, mode, fault }, settings) {
  const { options, ...workspace } = setupOf(lesson, settings);
  return runToEnd(workspace, prompt, { mode, fault, options });
}

/** The goals that are not met. */
async function unmet(lesson, settings) {
  const judged = JSON.parse(await judgeLesson(JSON.stringify(lesson), settings));
  const passes = async (check, at) =>
    judged[at]?.passed ?? meets(outcomeOfRun((await play(lesson, check, settings)).timeline), check.expect);
  const passed = await Promise.all(lesson.checks.map(passes));
  return lesson.checks.flatMap(({ goal }, at) => (passed[at] ? [] : goal));
}

async function watched(lesson) {
  const [first] = lesson.checks;
  if (first.tool)
    return (
      await showSampleLog(
        lesson.workspace,
        lesson.checks.map(({ tool }) => tool),
      )
    ).recording;
  if (lesson.recording) return lesson.recording;
  const run = await play(lesson, first, {});
  expect(outcomeOfRun(run.timeline)).toMatchObject(lesson.outcome);
  return run;
}

// Code runs only in a browser, so that lesson is left to the browser tests.
describe.each(SHIPPED_LESSONS.filter(({ checks }) => checks[0].mode !== "code"))("$title", (lesson) => {
  test("the run goes as the answer says, and every note has a frame to go with", async () => {
    lessonSchema.parse(lesson);
    const events = (await watched(lesson)).events.map((event, at) => ({ ...event, seq: at + 1 }));
    const places = framesOf(events, reportFor(events)).flatMap(({ kind, event }) => [
      kind,
      String(event.seq),
    ]);
    expect(places).toEqual(expect.arrayContaining(Object.keys(lesson.notes)));
  });

  test("the check fails as the lesson begins, and with a change that misses the point", async () => {
    for (const settings of [{}, ...DECOYS[lesson.id]]) expect(await unmet(lesson, settings)).not.toEqual([]);
  });

  test("the solution passes it", async () => {
    expect(await unmet(lesson, solutionOf(lesson.knobs))).toEqual([]);
  });
});
