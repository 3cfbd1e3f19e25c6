import { expect, test } from "vitest";
import { calculate } from "./calculator.ts";

test.each([
  ["100 + 50", 150],
  ["0.1 + 0.2", 0.3],
  ["0.1 + 0.2 - 0.3", 0],
  ["100.1 - 100", 0.1],
  ["1 / 3 * 3", 1],
  ["(2 + 3) * -4", -20],
  ["2 ** 10 ÷ 4", 256],
  ["2 ^ 53 - 1", Number.MAX_SAFE_INTEGER],
  ["7 % 4", 3],
  ["5! + sqrt(16) + max(1, 2)", 126],
  ["round(2 pi, 2)", 6.28],
  ["-0", 0],
])("%s is %d", async (expression, result) => {
  expect(await calculate(expression)).toEqual({ ok: true, mocked: false, result: { expression, result } });
});

test.each([
  ["1 / 0", "division by zero"],
  ["1 / (1 / (2 - 2))", "division by zero"],
  ["5 mod 0", "division by zero"],
  ["sqrt(-1)", "not a real number"],
  ["9 ^ 9 ^ 9", "too large"],
  ["1e15!", "too large"],
  ["2 +", "invalid expression"],
  [" ", "empty"],
  ["1+".repeat(600), "longer than"],
  ["x = 2", "only arithmetic"],
  ["f(x) = x", "only arithmetic"],
  ["1:1e12", "only arithmetic"],
  ["[1, 2]", "only arithmetic"],
  ['"text"', "only arithmetic"],
  ["pi.constructor", /only arithmetic|constructor/],
  ["zeros(1e9)", "unknown function 'zeros'"],
  ["constructor", "unknown name"],
])("%s is refused", async (expression, error) => {
  expect(await calculate(expression)).toMatchObject({ ok: false, error: expect.stringMatching(error) });
});
