import { describe, expect, test } from "vitest";
import type { JsonObject } from "../base/json/value.ts";
import type { Behavior, MockResponse } from "../workspace/schema.ts";
import { executeTool } from "./execute.ts";

function run(behavior: Behavior | undefined, args: JsonObject, signal = new AbortController().signal) {
  return executeTool({ name: "tool", behavior }, args, { files: { "a.txt": "A" }, signal });
}
const mock = (...responses: MockResponse[]): Behavior => ({ type: "mock", responses });

describe("a built-in", () => {
  test("runs under any name, and is not marked as mocked", async () => {
    expect(await run({ type: "builtin", name: "read_file" }, { path: "a.txt" })).toEqual({
      ok: true,
      result: "A",
      mocked: false,
    });
  });

  test("checks its own arguments", async () => {
    expect(await run({ type: "builtin", name: "write_file" }, { content: 5 })).toEqual({
      ok: false,
      mocked: false,
      error: "missing required parameter 'path'; parameter 'content' must be a string, got number 5",
    });
  });
});

describe("a mock", () => {
  const behavior = mock(
    { when: { city: "San *", days: 1 }, result: "glob and number" },
    { when: { filter: { open: true } }, result: null },
    { when: { city: "*" }, error: "no data for {city}" },
  );

  test("gives the first response that matches", async () => {
    expect(await run(behavior, { city: "San Jose", days: 1 })).toEqual({
      ok: true,
      result: "glob and number",
      mocked: true,
    });
    expect(await run(behavior, { filter: { open: true, other: 1 } })).toMatchObject({ result: null });
    expect(await run(behavior, { city: "San Jose", days: 2 })).toEqual({
      ok: false,
      error: "no data for San Jose",
      mocked: true,
    });
  });

  test.each([behavior, undefined])("is labelled when no response applies", async (unmatched) => {
    expect(await run(unmatched, { a: 1 })).toEqual({
      ok: true,
      mocked: true,
      result: { mock: true, tool: "tool", arguments: { a: 1 } },
    });
  });

  test("fills placeholders once, and a lone one keeps its type", async () => {
    const outcome = await run(mock({ result: { count: "{n}", lines: ["{n} of {s}", "{constructor}"] } }), {
      n: 2,
      s: "{n}",
    });
    expect(outcome).toMatchObject({ result: { count: 2, lines: ["2 of {n}", "{constructor}"] } });
  });

  test("fails rather than multiply a large argument without end", async () => {
    const outcome = await run(mock({ result: "{s}".repeat(1_000) }), { s: "x".repeat(1_000_000) });
    expect(outcome).toEqual({ ok: false, mocked: true, error: "the mock result is larger than 4 MB" });
  });

  test("rejects with the signal's reason when it is aborted during a delay", async () => {
    const controller = new AbortController();
    const running = run(mock({ delayMs: 600_000 }), {}, controller.signal);
    controller.abort(new Error("stopped"));
    await expect(running).rejects.toThrow("stopped");
  });
});
