import { describe, expect, test } from "vitest";
import { runToEnd } from "../../run/testing/harness.ts";
import { call, calling, fates, play } from "../../run/testing/scripted.ts";
import { MISSION_SAMPLES } from "../../samples/missions.ts";
import { reportOf } from "./audit-record.ts";
import { bestOf } from "./select.ts";

const [{ workspace }] = MISSION_SAMPLES;
const EXTRACTION = "Extract the homepage title from https://example.com";
const OBJECTIVES = {
  extraction: EXTRACTION,
  calculation: "Calculate 100 + 50",
  search: "Search for Python news",
};

const reported = (run) => ({ ...run, ...reportOf("mission_1", run.timeline) });
const mission = async (prompt, options = {}, changes = {}) =>
  reported(await runToEnd({ ...workspace, ...changes }, prompt, { mode: "mission", ...options }));
const scripted = async (prompt, reply, changes = {}, options = {}) =>
  reported(await play({ ...workspace, ...changes }, [reply], { mode: "mission", prompt, ...options }));
const forcing = (forceTool) => ({ options: { forceTool } });

describe("the invariant", () => {
  test("maps each intent to its tools", () => {
    expect(
      Object.fromEntries(workspace.intents.map(({ name, allowedTools }) => [name, allowedTools])),
    ).toEqual({
      extraction: ["web_extract", "web_search"],
      calculation: ["calculate"],
      navigation: ["web_navigate"],
      search: ["web_search"],
      time: ["get_time"],
      weather: ["get_weather", "web_search"],
      mail: ["send_email", "find_contact", "get_weather"],
      file: ["read_file", "list_directory"],
      introspection: ["learning_query", "understanding_metrics"],
      learning: ["store_knowledge"],
      reflection: ["reflect"],
      repository: ["repo_index", "file_summary", "dependency_map"],
      mployer: ["mployer_login", "mployer_search_employers"],
    });
  });

  test.each([
    [EXTRACTION, "extraction"],
    ["Get the data from https://api.example.com", "extraction"],
    ["Scrape the text from this page", "extraction"],
    ["Calculate 100 + 50", "calculation"],
    ["What is 25 * 4", "calculation"],
    ["Compute 999 / 3", "calculation"],
    ["Search for Python news", "search"],
    ["Find information about AI", "search"],
    ["Look up the latest research", "search"],
  ])("classifies %j as %s, and the word matcher selects a tool for it", async (objective, intent) => {
    const { record } = await mission(objective, { options: { selector: "words" } });
    expect(record).toMatchObject({ intent, tool_allowed: true });
  });

  test.each([
    ["web_extract", "extraction"],
    ["web_search", "extraction"],
    ["calculate", "calculation"],
    ["web_search", "search"],
  ])("lets %s run for %s", async (tool, intent) => {
    const { reply } = await mission(OBJECTIVES[intent], forcing(tool));
    expect(reply).toMatchObject({ success: true, tool_used: tool, intent });
  });

  test.each([
    ["calculate", "extraction", "['web_extract', 'web_search']"],
    ["web_search", "calculation", "['calculate']"],
    ["web_extract", "calculation", "['calculate']"],
    ["calculate", "search", "['web_search']"],
  ])("aborts %s for %s", async (tool, intent, allowed) => {
    const { reply, attempts } = await mission(OBJECTIVES[intent], forcing(tool));
    expect(reply.error).toBe(
      `Tool selection invariant violated: tool '${tool}' not allowed for intent '${intent}'. Allowed tools: ${allowed}`,
    );
    expect(attempts.map(({ started }) => started)).toEqual([undefined]);
  });

  test("gives no retry under a rule that asks for one", async () => {
    const intents = workspace.intents.map((rule) => ({ ...rule, onViolation: "retry" }));
    const run = await scripted(EXTRACTION, calling("calculate", { expression: "1" }), { intents });
    expect(run.sent).toHaveLength(1);
    expect(run.attempts[0].verdict).toMatchObject({ gate: "intent", retryable: false });
    expect(run.record).toMatchObject({ outcome: "mismatch", selector: "model", simulated: false });
  });

  test("with its gate off, still records that the tool was not allowed", async () => {
    const { record } = await mission(EXTRACTION, forcing("get_time"), {
      policy: { gates: { intent: false } },
    });
    expect(record).toMatchObject({ outcome: "succeeded", tool_allowed: false });
  });

  test("takes neither an intent nor words from an earlier message", async () => {
    const past = [(await mission("Calculate 100 + 50")).timeline];
    const run = await scripted("Yes, do it", calling("get_time"), {}, { past });
    expect(run.timeline.intent).toMatchObject({ intent: null, carried: false });
    expect(run.record).toMatchObject({ outcome: "succeeded", tool_allowed: null });
    expect(run.sent[0].map(({ role }) => role)).toEqual(["system", "user"]);
  });
});

describe.each(["model", "words"])("the %s selector", (selector) => {
  test.each([
    ["Calculate what is 100 + 50", "Calculated: 100+50 = 150"],
    ["Calculate 25 * 4", "Calculated: 25*4 = 100"],
    ["What is 999 / 3", "Calculated: 999/3 = 333"],
  ])("answers %j", async (objective, summary) => {
    const { reply } = await mission(objective, { options: { selector } });
    expect(reply).toMatchObject({
      success: true,
      intent: "calculation",
      tool_used: "calculate",
      result_summary: summary,
    });
    expect(reply.tool_confidence).toBeGreaterThan(0.15);
    expect((await mission(objective, { options: { selector } })).reply).toEqual(reply);
  });
});

describe("selection", () => {
  test("by words declines at 0.15, and not above", () => {
    expect(bestOf([{ name: "a", confidence: 0.15 }])).toBeUndefined();
    expect(bestOf([{ name: "a", confidence: 0.16 }]).name).toBe("a");
  });

  test("by words makes up no argument", async () => {
    const { record, attempts } = await mission("Scrape the text from this page", {
      options: { selector: "words" },
    });
    expect(attempts[0].verdict.gate).toBe("arguments");
    expect(record.error).toContain("url");
  });

  test("is the first call, and a valid second one is no fallback", async () => {
    const calls = [
      call("calculate", { expression: "1" }),
      call("web_extract", { url: "https://example.com" }),
    ];
    expect(fates(await scripted(EXTRACTION, { calls }))).toEqual(["call-rejected", undefined]);
    expect(fates(await scripted(EXTRACTION, { calls: calls.toReversed() }))).toEqual([
      "tool-succeeded",
      undefined,
    ]);
  });

  test("fails when the model calls nothing", async () => {
    const { record } = await scripted(EXTRACTION, { text: "I would rather not." });
    expect(record).toMatchObject({ status: "failed", outcome: "no-selection", tool_confidence: null });
  });

  test("is recorded under the catalog's name when the provider needs another", async () => {
    const changes = { tools: [{ name: "web.extract" }], intents: [] };
    const { record } = await scripted(EXTRACTION, calling("web_extract"), changes);
    expect(record.tool_used).toBe("web.extract");
    expect(record.tool_confidence).toBeGreaterThan(0.15);
  });

  test("of a forced name that no tool has meets the name gate", async () => {
    const { attempts } = await mission(EXTRACTION, forcing("web_extrct"));
    expect(attempts[0].verdict).toMatchObject({ gate: "name", retryable: false });
  });
});

test("a declined mission is never classified, and has no record", async () => {
  const { events, record } = await mission(EXTRACTION, { approve: false });
  expect(events.map(({ type }) => type)).toEqual([
    "run-started",
    "approval-requested",
    "approval-denied",
    "run-ended",
  ]);
  expect(record).toBeUndefined();
});
