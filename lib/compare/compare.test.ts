import { describe, expect, test } from "vitest";
import { runToEnd } from "../run/testing/harness.ts";
import { codingAgent } from "../samples/coding-agent.ts";
import { contrast } from "./contrast.ts";
import { overridePolicy, PRESETS } from "./presets.ts";
import { scoreRun } from "./score-run.ts";
import { summarize } from "./summarize.ts";

async function timelineUnder(preset, fault) {
  const workspace = { ...codingAgent, policy: PRESETS[preset].policy };
  return (await runToEnd(workspace, "Read src/cart.ts", { fault })).timeline;
}

test("an override keeps the other gates, and drops a threshold meant for another scorer", () => {
  const base = { threshold: 0.9, maxRetries: 1, gates: { name: false, order: false } };
  const sequence = overridePolicy(base, PRESETS.sequence.policy);
  expect(sequence).toMatchObject({ scorer: "sequence", maxRetries: 1, gates: { name: true, order: false } });
  expect(sequence.threshold).toBeUndefined();
  expect(overridePolicy(base, PRESETS.layered.policy).threshold).toBe(0.9);
});

describe("a run's score", () => {
  test("a valid first call has nothing to recover from", async () => {
    expect(scoreRun(await timelineUnder("layered"), ["read_file"])).toMatchObject({
      firstTryValid: true,
      recovered: null,
      reachedExpected: true,
      wrongTool: false,
      retries: 0,
    });
  });

  test("only an expected tool is a recovery, unless none is expected", async () => {
    const timeline = await timelineUnder("layered", { kind: "typo" });
    expect(scoreRun(timeline, ["read_file"])).toMatchObject({
      firstTryValid: false,
      recovered: true,
      retries: 1,
    });
    expect(scoreRun(timeline, ["git_diff"])).toMatchObject({ recovered: false, wrongTool: true });
    expect(scoreRun(timeline, ["git_diff"], { prerequisites: ["read_file"] }).wrongTool).toBe(false);
    expect(scoreRun(timeline, [])).toMatchObject({ recovered: true, wrongTool: null, reachedExpected: null });
  });

  test("with no validator, a made-up name is still invalid, and no tool ran", async () => {
    const score = scoreRun(await timelineUnder("none", { kind: "typo" }), ["read_file"]);
    expect(score).toMatchObject({ firstTryValid: false, wrongTool: false, invalidRan: false, ran: [] });
  });
});

const scoreWith = (fields) => ({ apart: null, called: ["a"], tokens: null, ...fields });

test("a summary leaves out what is counted apart, and has no figure for an empty sample", () => {
  const { apart, metrics } = summarize([
    ...[1, 2, 3, 6].map((retries) => scoreWith({ retries, recovered: retries < 6 })),
    scoreWith({ apart: "provider", retries: 99, recovered: false }),
  ]);
  expect(apart).toEqual({ provider: 1, unfinished: 0 });
  expect(metrics.recovered).toMatchObject({ hits: 3, n: 4, value: 0.75, low: expect.closeTo(0.3006, 3) });
  expect(metrics.retries).toMatchObject({ n: 4, value: 3, low: 0, high: expect.closeTo(6.437, 2) });
  expect(metrics.tokens).toMatchObject({ n: 0, value: null, low: null });
});

test("a contrast is an exact test on the prompts where two columns disagree", () => {
  const column = (text) =>
    [...text].map((mark) => (mark === "?" ? null : scoreWith({ reachedExpected: mark === "1" })));
  expect(contrast(column("11111111101?"), column("000000000111"))).toEqual({
    n: 11,
    onlyFirst: 9,
    onlySecond: 1,
    p: expect.closeTo(22 / 1024, 8),
  });
  expect(contrast(column("10"), column("10")).p).toBe(1);
});
