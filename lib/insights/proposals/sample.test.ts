import { expect, test } from "vitest";
import { SAMPLE_SIZE, Sample } from "./sample.ts";

const LONG = "x".repeat(100_000);
const REPLY = { role: "assistant", text: "", calls: [{ id: "1", name: "read", arguments: "{}" }] };
const RESULT = { role: "tool", callId: "1", text: LONG };

function sampleOf(conversations) {
  const sample = new Sample();
  for (const conversation of conversations) sample.add(conversation);
  return sample.conversations;
}

test("a long stream gives the same bounded sample each time, from its start as from its end", () => {
  const stream = Array.from({ length: 4_000 }, (_, at) => ({ at, messages: [REPLY, RESULT] }));
  const kept = sampleOf(stream);
  expect(kept.length * LONG.length).toBeLessThan(SAMPLE_SIZE.all);
  expect(kept.length * LONG.length).toBeGreaterThan(SAMPLE_SIZE.all / 2);
  expect(kept.filter(({ at }) => at < 2_000).length / kept.length).toBeCloseTo(0.5, 0.7);
  expect(sampleOf(stream).map(({ at }) => at)).toEqual(kept.map(({ at }) => at));
});

test("a long conversation is kept by its start, and one without calls not at all", () => {
  const long = { messages: Array.from({ length: 50 }, () => [REPLY, RESULT]).flat() };
  const kept = sampleOf([long, { messages: [{ role: "user", text: "Hello" }] }]);
  expect(kept.map(({ messages }) => messages.length)).toEqual([9]);
});

test("tool lists count towards the bound, unless conversations share them", () => {
  const toolsOf = () => [{ name: "read", description: LONG }];
  const shared = toolsOf();
  const stream = (tools) => Array.from({ length: 200 }, () => ({ tools: tools(), messages: [REPLY] }));
  expect(sampleOf(stream(() => shared))).toHaveLength(200);
  expect(sampleOf(stream(toolsOf)).length).toBeLessThan(40);
});
