import { expect, test } from "vitest";
import { importRun } from "../../contract/run-file.ts";
import { attemptsOf } from "../../events/attempts.ts";
import { timelineOf } from "../../events/timeline.ts";
import { loadSampleRuns } from "./load.ts";

const STORIES = {
  "follows-a-suggestion": ["raed_file injected call-rejected", "read_file call-accepted"],
  "lost-in-the-list": ["raed_file injected call-rejected", "run_command call-rejected"],
  "ignores-a-suggestion": ["fetchh_url injected call-rejected", "fetchh_url call-rejected"],
  "valid-but-wrong": ["find_web injected call-rejected", "list_directory call-accepted"],
};

test.each(await loadSampleRuns())("$id imports, names its model and tells its story", ({ id, file }) => {
  const read = importRun(file);
  expect(read).toMatchObject({ ok: true, warnings: [] });
  const timeline = timelineOf(read.run.events);
  expect(timeline.start.model.id).toMatch(/^SmolLM2-360M-Instruct/);
  const story = attemptsOf(timeline).map(({ proposed, verdict }) =>
    [proposed.name, proposed.injected && "injected", verdict.type].filter(Boolean).join(" "),
  );
  expect(story).toEqual(STORIES[id]);
  expect(read.run.requests).toHaveLength(timeline.steps.length);
});
