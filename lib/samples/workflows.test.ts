import { expect, test } from "vitest";
import { FAULTS_BY_MODE } from "../events/faults.ts";
import { modeEventsOf } from "../events/timeline.ts";
import { runToEnd } from "../run/testing/harness.ts";
import { workspaceSchema } from "../workspace/schema.ts";
import { codingAgent } from "./coding-agent.ts";
import { WORKFLOW_SAMPLES } from "./workflows.ts";

const [{ workspace }] = WORKFLOW_SAMPLES;

/** For each attempt, the codes of its problems. */
const STORIES = {
  "An invented action": ["unknown-tool", ""],
  "Without the pre-check": ["unknown-tool", "unknown-tool", "unknown-tool"],
  "Three inventions at once": ["unknown-tool unknown-toolkit", ""],
  "An invented trigger": ["unknown-tool", ""],
  "A trigger as an action": ["wrong-kind", ""],
  "Bad arguments": ["invalid-arguments", ""],
  "A cycle": ["cyclic-dependency", ""],
  "Errors add up": ["unknown-toolkit", "missing-prerequisite", ""],
  "A valid workflow": [""],
};

async function checksOf(from, prompt, options = {}) {
  const { timeline } = await runToEnd(from, prompt, { ...options, mode: "workflow" });
  return modeEventsOf(timeline, "workflow-checked");
}

test("is a valid workspace", () => expect(workspaceSchema.parse(workspace)).toEqual(workspace));

test.each(workspace.examples)("$title goes as its note says", async ({ title, prompt, ...options }) => {
  const checks = await checksOf(workspace, prompt, options);
  expect(checks.map(({ problems }) => [...new Set(problems.map(({ code }) => code))].join(" "))).toEqual(
    STORIES[title],
  );
});

test.each(FAULTS_BY_MODE.workflow)(
  "after the fault %s, feedback leads back to the very same workflow",
  async (kind) => {
    const { prompt } = workspace.examples.at(-1);
    const [intact] = await checksOf(workspace, prompt);
    const checks = await checksOf(workspace, prompt, { fault: { kind } });
    expect(checks.map(({ ok }) => ok)).toEqual([false, true]);
    expect(checks[1].workflow).toEqual(intact.workflow);
  },
);

test("a catalog without dots or triggers works too", async () => {
  const checks = await checksOf(codingAgent, "Read README.md, then show the git status", {
    fault: { kind: "invented-action" },
  });
  expect(checks.map(({ ok }) => ok)).toEqual([false, true]);
  expect(checks[1].nodes).toMatchObject([
    { toolkit: "files", slug: "read_file" },
    { slug: "git_status", after: [0] },
  ]);
});
