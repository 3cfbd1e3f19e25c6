import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createValidator } from "../index.ts";

const FAULTS = readFileSync(new URL("../../run/testing/more-faults.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(FAULTS.filter(({ call }) => call))("$id: $right", ({ tools, call, expect: wanted }) => {
  const verdict = createValidator({ tools }).check(call);
  expect([verdict.ok, verdict.gate, verdict.call]).toEqual([wanted.ok, wanted.gate, wanted.call]);
  for (const text of wanted.feedbackHas ?? []) expect(verdict.feedback).toContain(text);
});
