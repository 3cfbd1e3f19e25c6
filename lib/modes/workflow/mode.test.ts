import { expect, test } from "vitest";
import { modeEventsOf } from "../../events/timeline.ts";
import { runToEnd } from "../../run/testing/harness.ts";
import { play } from "../../run/testing/scripted.ts";
import { WORKFLOW_SAMPLES } from "../../samples/workflows.ts";

const [{ workspace }] = WORKFLOW_SAMPLES;
const mode = "workflow";

const writing = (action_name, args = { name: "news" }) => ({
  text: `Sure:\n\`\`\`json\n${JSON.stringify({ actions: [{ toolkit_slug: "slack", action_name, arguments: args }] })}\n\`\`\``,
});
const INVALID = "Invalid action: 'slack.POST_MESSAGE'. It is not in the <available_tools> list.";

test("a real model gets the list in its prompt, precise feedback, and its earlier errors again", async () => {
  const script = [writing("POST_MESSAGE"), writing("CREATE_CHANNEL", {}), writing("CREATE_CHANNEL")];
  const { sent, end, server, attempts } = await play(workspace, script, { mode });
  expect(sent[0][0].content).toMatch(
    /<available_tools>\n.*"trigger_slug":"NEW_EMAIL".*<\/available_tools>$/s,
  );
  expect(server.requests[0].body.tools).toBeUndefined();
  expect(sent[1].at(-1)).toEqual({ role: "user", content: expect.stringContaining(INVALID) });
  const [current, earlier] = sent[2].at(-1).content.split("earlier attempts");
  expect(current).toContain("missing required parameter 'name'");
  expect(earlier).toContain(INVALID);
  expect(end.status).toBe("completed");
  expect(attempts).toEqual([]);
});

test("without the pre-check the model is told nothing, and the event holds what it missed", async () => {
  const { sent, timeline } = await play(workspace, [writing("POST_MESSAGE"), writing("CREATE_CHANNEL")], {
    mode,
    options: { precheck: false },
  });
  expect(sent[1].at(-1).content).toBe("Validation Failed");
  expect(modeEventsOf(timeline, "workflow-checked")[0].errors).toEqual([expect.stringContaining(INVALID)]);
});

test("prose and inventions use up the same retry budget", async () => {
  const { end } = await play(
    { ...workspace, policy: { maxRetries: 1 } },
    [{ text: "Gladly!" }, writing("A")],
    { mode },
  );
  expect(end).toMatchObject({ status: "failed", reason: "retries-exhausted" });
});

test("a request that no tool fits is declined rather than completed", async () => {
  const { timeline, answer } = await runToEnd(workspace, "Water my ferns", { mode });
  expect(timeline.end.reason).toBe("declined");
  expect(answer).toContain("I found no tool that fits");
});

test("the message after a failed run is a request of its own, and may add to the workflow", async () => {
  const example = workspace.examples.find(({ options }) => options?.precheck === false);
  const first = await runToEnd(workspace, example.prompt, example);
  const { timeline } = await runToEnd(workspace, 'Also create an urgent ticket titled "Reply"', {
    mode,
    past: [first.timeline],
  });
  const [{ nodes }] = modeEventsOf(timeline, "workflow-checked");
  expect(nodes.map(({ slug }) => slug)).toEqual(["NEW_EMAIL", "SEND_MESSAGE", "CREATE_TICKET"]);
});

test.each([
  ["retry", "answered"],
  ["abort", "aborted"],
])("a step that breaks a rule with the action %s ends as %s", async (action, reason) => {
  const rules = [{ name: "no-news", tools: ["slack.*"], when: 'args.name == "news"', action }];
  const script = [writing("CREATE_CHANNEL"), writing("CREATE_CHANNEL", { name: "sport" })];
  const { end, timeline } = await play({ ...workspace, rules }, script, { mode });
  expect(timeline.steps[0].rejection.code).toBe("rule-violation");
  expect(end.reason).toBe(reason);
});
