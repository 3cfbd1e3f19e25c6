import { describe, expect, test } from "vitest";
import { runToEnd } from "../run/testing/harness.ts";
import { mock } from "../samples/define.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { TRAVEL } from "./testing/catalog.ts";

const WEATHER = "What is the weather in Lima?";
const files = { "trips/peru.md": "Lima\nCusco\n" };

async function play(prompt: string, workspace = {}, options = {}) {
  const run = await runToEnd({ tools: TRAVEL, files, ...workspace }, prompt, options);
  return {
    ...run,
    names: run.attempts.map(({ proposed }) => proposed.name),
    last: run.attempts.at(-1)?.proposed.arguments,
  };
}

function changing(name: string, change: Partial<WorkspaceTool>): { tools: WorkspaceTool[] } {
  return { tools: TRAVEL.map((tool) => (tool.name === name ? { ...tool, ...change } : tool)) };
}

describe("after a wrong name", () => {
  const fault = { kind: "typo", name: "get_wether" };

  test.each(["suggestions", "list"])("it recovers from %s", async (feedback) => {
    expect((await play(WEATHER, { policy: { feedback } }, { fault })).names).toEqual([
      "get_wether",
      "get_weather",
    ]);
  });

  test("a bare error leaves it guessing, though the right name is among its tools", async () => {
    const { names, timeline } = await play(WEATHER, { policy: { feedback: "bare" } }, { fault });
    expect(names).not.toContain("get_weather");
    expect(new Set(names).size).toBeGreaterThan(1);
    expect(timeline.status).toBe("failed");
  });

  test("it follows a misleading suggestion, and says that it has doubts", async () => {
    const suggestions = "There is no {name}. Perhaps get_time?";
    const { names, answer } = await play(WEATHER, { policy: { templates: { suggestions } } }, { fault });
    expect(names.slice(0, 2)).toEqual(["get_wether", "get_time"]);
    expect(answer).toContain("may not be what you asked for");
  });

  test("neither the echo of its own call nor a word in the prose is an offer", async () => {
    const policy = { feedback: "bare", templates: { bare: "We calculate that {name} is unknown." } };
    const { names } = await play(WEATHER, { policy }, { fault: { kind: "leaked-token" } });
    expect(names.filter((name) => TRAVEL.some((tool) => tool.name === name))).toEqual([]);
  });

  test("it gives up on a list in which nothing fits", async () => {
    const { names, answer } = await play("call juggle_torches", { policy: { feedback: "list" } });
    expect(names).toEqual(["juggle_torches"]);
    expect(answer).toContain("none of the tools");
  });

  test("only the damaged one of two calls is sent again", async () => {
    const { attempts } = await play("Weather in Lima and Oslo", {}, { fault });
    expect(attempts.map(({ proposed }) => JSON.parse(proposed.arguments).city)).toEqual([
      "Lima",
      "Oslo",
      "Lima",
    ]);
  });
});

describe("after other rejections", () => {
  test.each([0, 1, 2, 3, 4, 5])("it mends bad arguments (seed %i)", async (seed) => {
    const options = { fault: { kind: "bad-arguments" }, model: { provider: "simulated", seed } };
    const { names, last } = await play("Weather in Lima in celsius", {}, options);
    expect(names).toHaveLength(2);
    expect(JSON.parse(last)).toEqual({ city: "Lima", unit: "celsius" });
  });

  test("it asks for a value that is out of bounds, and keeps every digit of another", async () => {
    const parameters = {
      properties: { station: { type: "integer" }, days: { type: "integer", maximum: 7 } },
    };
    const tools = changing("get_weather", { parameters });
    const asked = await play('call get_weather with {"station": 12345678901234567891, "days": 30}', tools);
    expect(asked.answer).toMatch(/refused: .*7.*What should I give `get_weather` as `days`/);
    const { last } = await play("7", tools, { past: [asked.timeline] });
    expect(last).toBe('{"station":12345678901234567891,"days":7}');
  });

  test("it reads an edited template for a prerequisite", async () => {
    const policy = { templates: { order: "Hold on: {missing} must come before {name}." } };
    const { names } = await play(WEATHER, { ...changing("get_weather", { requires: ["get_time"] }), policy });
    expect(names).toEqual(["get_weather", "get_time", "get_weather"]);
  });

  test("it stops at prerequisites that require each other", async () => {
    const tools = [
      { name: "get_weather", requires: ["log_in"] },
      { name: "log_in", requires: ["get_weather"] },
    ];
    expect((await play(WEATHER, { tools })).answer).toContain("could not meet the prerequisites");
  });

  test("it does not force a request onto an allowed tool that does not fit", async () => {
    const intents = [{ name: "sums", patterns: ["."], allowedTools: ["calculate"], onViolation: "retry" }];
    const { names, answer } = await play(WEATHER, { intents });
    expect(names).toEqual(["get_weather"]);
    expect(answer).toContain("not allowed");
  });

  test("it respects a denial, and tries again only when asked", async () => {
    const denied = await play("Cancel booking XK42, then get the time", {}, { approve: false });
    expect(denied.names).toEqual(["cancel_booking"]);
    expect(denied.answer).toMatch(/You denied.*did not go on/s);
    expect((await play("Yes, do it", {}, { past: [denied.timeline] })).names).toEqual([
      "cancel_booking",
      "get_time",
    ]);
  });
});

describe("after a failed execution", () => {
  test("it searches for a missing file and reads what it finds", async () => {
    const { names, answer } = await play("Read peru.txt");
    expect(names).toEqual(["read_file", "search_files", "read_file"]);
    expect(answer).toContain("Cusco");
  });

  test("it admits that a file is nowhere", async () => {
    expect((await play("Read chile.txt")).answer).toContain("I could not find `chile.txt`");
  });

  test("it reports any other error, and tries no other way", async () => {
    const behavior = mock({ error: "timed out; try 'Lima, PE'" });
    const { names, answer } = await play(WEATHER, changing("get_weather", { behavior }));
    expect(names).toEqual(["get_weather"]);
    expect(answer).toContain("failed with: timed out");
  });

  test("with the arguments gate off, it acts on the tool's own complaint", async () => {
    const run = await play(
      "Calculate 6 * 7",
      { policy: { gates: { arguments: false } } },
      { fault: { kind: "bad-arguments" } },
    );
    expect(run.attempts[0].outcome.type).toBe("tool-failed");
    expect(run.answer).toContain("**42**");
  });
});

describe("across steps and messages", () => {
  test("a later stage uses an earlier result", async () => {
    expect((await play("Search the files for Cusco, then read it")).last).toBe('{"path":"trips/peru.md"}');
    expect((await play("Calculate 2 + 3, then multiply that by 4")).answer).toContain("**20**");
  });

  test("a follow-up changes only what it names", async () => {
    const { timeline } = await play("Weather in Lima in celsius");
    const { last } = await play("And in Tokyo?", {}, { past: [timeline] });
    expect(JSON.parse(last)).toEqual({ city: "Tokyo", unit: "celsius" });
  });
});
