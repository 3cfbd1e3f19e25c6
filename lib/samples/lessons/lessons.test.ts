import { describe, expect, test } from "vitest";
import { reportFor } from "../../modes/reports.ts";
import { framesOf } from "../../reports/frames.ts";
import { runToEnd } from "../../run/testing/harness.ts";
import { LESSONS } from "./index.ts";
import { setupOf } from "./lesson.ts";
import { ANSWERS } from "./testing/answers.ts";

function play(lesson, { prompt, mode, fault }, settings) {
  const { options, ...workspace } = setupOf(lesson, settings);
  return runToEnd(workspace, prompt, { mode, fault, options });
}

async function isSolvedBy(lesson, settings) {
  const results = await Promise.all(
    lesson.checks.map(async (check) => check.passes((await play(lesson, check, settings)).timeline)),
  );
  return results.every(Boolean);
}

// Code runs only in a browser, so that lesson is left to the browser tests.
describe.each(LESSONS.filter(({ checks }) => checks[0].mode !== "code"))("$title", (lesson) => {
  const { prediction, fix, decoys } = ANSWERS[lesson.id];

  test("one prediction comes true, and every note has a frame to go with", async () => {
    const { timeline, events } = await play(lesson, lesson.checks[0], {});
    expect(lesson.predictions.flatMap(({ holds }, index) => (holds(timeline) ? index : []))).toEqual([
      prediction,
    ]);
    const kinds = framesOf(
      events.map((event, seq) => ({ ...event, seq })),
      reportFor(events),
    ).map(({ kind }) => kind);
    expect(kinds).toEqual(expect.arrayContaining(Object.keys(lesson.notes)));
  });

  test("the check fails as the lesson begins, and with a change that misses the point", async () => {
    for (const settings of [{}, ...decoys]) expect(await isSolvedBy(lesson, settings)).toBe(false);
  });

  test("the fix passes it", async () => {
    expect(await isSolvedBy(lesson, fix)).toBe(true);
  });
});
