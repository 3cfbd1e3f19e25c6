import { SMALL_NUMBERS } from "./mentions.ts";

const NUMBER = String.raw`\p{Sc}?(\d[\d,]*(?:\.\d+)?)(?![\d,]*(?:\.\d+)?(?:%| percent))`;
const SPELLED = new RegExp(String.raw`\b(?:${SMALL_NUMBERS.join("|")})\b`, "g");
const PERCENT = String.raw`(\d+(?:\.\d+)?)(?:%| percent)`;
const TIP = /^(?=.*\btip\b.*\d|.*\b(?:I|we|to) tip\b)/i;

/** Sums as people put them. `N` is a number, and `P` a percentage. */
const SUMS = [
  ["P (?:off|discount)\\D*N", "$2 - $2 * $1 / 100"],
  ["P (?:tip|tax|vat)\\D*N|tip of P\\D*N", "$2$4 * $1$3 / 100"],
  ["tip (?:on|for)\\D*N\\D*P", "$1 * $2 / 100"],
  ["(?:split|share|divide)\\D*N\\D*(?:by|between|among|for) N|split\\D*N\\D*N ways", "$1$3 / $2$4"],
  ["multiply N (?:by|and) N", "$1 * $2"],
  ["subtract N from N", "$2 - $1"],
  ["(?:add|sum of) N (?:and|to) N", "$1 + $2"],
].map(([words = "", sum = ""]) => {
  const pattern = words.replaceAll("N", NUMBER).replace(/\bP\b|(?<=\*)P/g, PERCENT);
  return [new RegExp(`^.*?\\b(?:${pattern})\\D*$`, "iu"), `calculate ${sum}`] as const;
});

/** A request with its sum written out: "a 15% tip on $84" is `84 * 15 / 100`. `last` is what "that" stands for. */
export function inArithmetic(request: string, last?: unknown): string {
  let text = request.replace(SPELLED, (word) => `${SMALL_NUMBERS.indexOf(word) + 2}`);
  if (typeof last === "number") text = text.replace(/\b(?:it|that|the result)\b/i, `${last}`);
  const [pattern, sum] = SUMS.find(([each]) => each.test(text)) ?? [TIP, "calculate "];
  return text.replace(pattern, sum);
}
