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
  ["2^64 mod 10", 6],
  ["2^53 + 1", "9007199254740993"],
  ["123456789 * 987654321", "121932631112635269"],
  ["25!", "15511210043330985984000000"],
  ["10^20 + 0.5 - 10^20", 0.5],
  ["12345678901234567891 mod 100", 91],
  ["floor(2^64 / 3)", "6148914691236517205"],
  ["(-1)^(2^64 + 1)", -1],
  ["gcd(2^70 + 2, 6) + lcm(4, 6)", 18],
  ["6.022e23 * 2", 1.2044e24],
  ["1e-400 * 1e400", 1],
  ["-7 mod 3", 2],
  ["round(-2.5) + ceil(1.21, 1)", -1.7],
  ["median(9, 1, 2, 4) + mean(1, 2) + sign(-3) + sign(0)", 3.5],
  ["27^(2/3) + .5 + 5.", 14.5],
  ["3^0.5", 1.73205080756888],
  ["2^-2", 0.25],
  ["round(1.0002^10000, 3)", 7.388],
  ["0.000000000000001234 * 10^18", 1234],
  ["(pi * 10^12) mod 10", 9.79],
])("%s is %s", async (expression, result) => {
  expect(await calculate(expression)).toEqual({ ok: true, mocked: false, result: { expression, result } });
});

test.each([
  ["2^64 / 3", 6148914691236520000],
  ["10^15 + 0.25", 1e15],
  ["sqrt(10^28 + 1)", 1e14],
])("%s is marked as approximate", async (expression, result) => {
  expect(await calculate(expression)).toMatchObject({ result: { result, approximate: true } });
});

test.each([
  ["(pi * 10^20) mod 10", "needs more than the 15 digits"],
  ["10^20 + pi - 10^20", "needs more than the 15 digits"],
  ["0xFFFFFFFFFFFFFFFF", "decimal digits"],
  ["2^5000 mod 7", "too large"],
  ["1e999999999", "too large"],
  ["abs(1, 2)", "arguments"],
  ["0^-1", /division by zero/i],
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
