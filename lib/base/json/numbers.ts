const DECIMAL = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
const PRINTED_WITH_EXPONENT = 1e21;
/** Written out, and not as `{14}`, so that V8 skips through text ten times as fast. */
const MANY_DIGITS = new RegExp("[\\d.]".repeat(14), "g");
const LONG_EXPONENT = /\d[eE][+-]?\d\d\d/g;

/**
 * A JSON number that JavaScript would round, such as the id 1234567890123456789, kept as it was written. It
 * is a String object because `structuredClone` and workers then keep its digits, and no JSON can forge one.
 */
export class ExactNumber extends String {
  /** Its digits as text. In arithmetic, a bigint if it is whole, and otherwise the nearest number. */
  [Symbol.toPrimitive](hint: string): string | bigint | number {
    const digits = this.toString();
    if (hint === "string") return digits;
    return /^-?\d+$/.test(digits) ? BigInt(digits) : Number(digits);
  }

  /** Node 20 has no `JSON.rawJSON`, so there `JSON.stringify` puts the digits in quotes. `stringifyExact` does not. */
  toJSON(): unknown {
    const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
    return rawJSON?.(this.toString()) ?? this.toString();
  }
}

export type JsonNumber = number | ExactNumber;

export function isExactNumber(value: unknown): value is ExactNumber {
  return value instanceof String && DECIMAL.test(value.toString());
}

export function isJsonNumber(value: unknown): value is JsonNumber {
  return typeof value === "number" || isExactNumber(value);
}

/** A quick test of JSON text. When it is false, `JSON.parse` rounds nothing. */
export function mayHoldExactNumber(text: string): boolean {
  return text.search(MANY_DIGITS) >= 0 || text.search(LONG_EXPONENT) >= 0;
}

/** The same test, but not misled by `0.30000000000000004`, a hex id such as `a1e234`, or digits in quotes. */
export function holdsExactSpelling(text: string): boolean {
  const isInWord = (at: number) => /[\w.+-]/.test(text[at] ?? "");
  return [MANY_DIGITS, LONG_EXPONENT].some((sign) => {
    sign.lastIndex = 0;
    for (let found = sign.exec(text); found; found = sign.exec(text)) {
      let start = found.index;
      while (isInWord(start - 1)) start--;
      while (isInWord(sign.lastIndex)) sign.lastIndex++;
      if (text[start - 1] !== '"' && isExactNumber(numberIn(text.slice(start, sign.lastIndex)))) return true;
    }
    return false;
  });
}

/** The value of a JSON number's text. */
export function readNumber(spelling: string): JsonNumber {
  const value = Number(spelling);
  if (!mayHoldExactNumber(spelling)) return value;
  const isLongInteger = Math.abs(value) >= PRINTED_WITH_EXPONENT && /^-?\d+$/.test(spelling);
  const isKept = Number.isFinite(value) && canonicalNumber(spelling) === canonicalNumber(String(value));
  return isKept && !isLongInteger && !looksRounded(value) ? value : new ExactNumber(spelling);
}

/** The number that any text spells, if it is written as JSON writes one. */
export function numberIn(text: string): JsonNumber | undefined {
  return DECIMAL.test(text) ? readNumber(text) : undefined;
}

/** The number that any text spells, when JavaScript holds it without losing a digit. */
export function plainNumber(text: string): number | undefined {
  const value = numberIn(text);
  return typeof value === "number" ? value : undefined;
}

/** Whether a number may be what `JSON.parse` left of a 64-bit id: 1234567890123456800, but not 5e18. */
export function looksRounded(value: number): boolean {
  const size = Math.abs(value);
  return (
    size > Number.MAX_SAFE_INTEGER &&
    size < PRINTED_WITH_EXPONENT &&
    decimalOf(String(value)).digits.length > 12
  );
}

/** Whether the nearest double is neither infinite, as for 1e999, nor a false zero, as for 1e-999. */
export function isInRange(value: ExactNumber): boolean {
  const nearest = Number(String(value));
  return nearest === 0 ? decimalOf(String(value)).digits === "0" : Number.isFinite(nearest);
}

/** The same text for equal numbers: `1.50` and `0.15e1` both give `15e-1`. */
export function canonicalNumber(spelling: string): string {
  const { sign, digits, exponent } = decimalOf(spelling);
  return `${sign}${digits}e${exponent}`;
}

/** Negative, zero or positive, as the first number is below, at or above the second. */
export function compareNumbers(first: JsonNumber, second: JsonNumber): number {
  const [one, other] = scaledAlike(first, second);
  return Math.sign(Number(one - other));
}

/** Whether one number divides another, both taken as the decimals that they print as. */
export function isMultipleOf(value: JsonNumber, step: JsonNumber): boolean {
  const [dividend, divisor] = scaledAlike(value, step);
  return divisor === 0n ? dividend === 0n : dividend % divisor === 0n;
}

/** Two numbers as whole ones in the same ratio: 1.5 and 0.25 give 150 and 25. */
function scaledAlike(first: JsonNumber, second: JsonNumber): [bigint, bigint] {
  const [one, other] = [decimalOf(String(first)), decimalOf(String(second))];
  const finest = Math.min(one.exponent, other.exponent);
  const whole = ({ sign, digits, exponent }: Decimal) =>
    BigInt(sign + digits) * 10n ** BigInt(exponent - finest);
  return [whole(one), whole(other)];
}

/** `digits` has no zero at either end, unless it is "0". */
type Decimal = { sign: string; digits: string; exponent: number };

function decimalOf(spelling: string): Decimal {
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = DECIMAL.exec(spelling) ?? [];
  const padded = (whole + fraction).replace(/^0+/, "");
  let end = padded.length;
  while (padded[end - 1] === "0") end--;
  if (end === 0) return { sign: "", digits: "0", exponent: 0 };
  return {
    sign,
    digits: padded.slice(0, end),
    exponent: Number(exponent) - fraction.length + padded.length - end,
  };
}
