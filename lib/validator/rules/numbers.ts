import { ConditionFailure, spend } from "./failure.ts";

const MOST_DIGITS = 1000;
const TOO_LARGE = 10n ** BigInt(MOST_DIGITS);
const tooLong = () => new ConditionFailure("has a number with too many digits");

/**
 * A number in a condition. It is a JavaScript number whenever one prints as exactly that value, so a `Fraction`
 * is a long id, a long decimal or a third.
 */
export type Numeric = number | Fraction;

export class Fraction {
  readonly top: bigint;
  readonly bottom: bigint;

  constructor(top: bigint, bottom = 1n) {
    if (bottom === 0n) throw new ConditionFailure("divides by zero");
    this.top = bottom < 0n ? -top : top;
    this.bottom = bottom < 0n ? -bottom : bottom;
    if (this.bottom > TOO_LARGE || (top < 0n ? -top : top) > TOO_LARGE) throw tooLong();
    spend(20);
  }

  /** The number in decimal. One that never ends is cut some 20 digits in. */
  toString(): string {
    const places = 20 + String(this.bottom).length;
    const size = this.top < 0n ? -this.top : this.top;
    const digits = String((size * 10n ** BigInt(places)) / this.bottom).padStart(places + 1, "0");
    spend(digits.length);
    const decimals = digits.slice(-places).replace(/0+$/, "");
    return `${this.top < 0n ? "-" : ""}${digits.slice(0, -places)}${decimals && `.${decimals}`}`;
  }
}

/** The exact value of a number, or of a text that spells one. */
export function fractionOf(value: unknown): Fraction {
  if (value instanceof Fraction) return value;
  // Most numbers are amounts with two decimals at most, and reading text is slow.
  if (typeof value === "number" && Math.abs(value) < 1e12 && Math.round(value * 100) / 100 === value)
    return new Fraction(BigInt(Math.round(value * 100)), 100n);
  const text = typeof value === "object" ? "" : String(value);
  const [, whole, decimals = "", power = "0"] = /^([+-]?\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  if (whole === undefined) throw new ConditionFailure("was given something that is not a number");
  const shift = Number(power) - decimals.length;
  if (text.length + Math.abs(shift) > MOST_DIGITS) throw tooLong();
  const [digits, scale] = [BigInt(whole + decimals), 10n ** BigInt(Math.abs(shift))];
  return shift < 0 ? new Fraction(digits, scale) : new Fraction(digits * scale);
}

export function numberOf(value: unknown): Numeric {
  const exact = fractionOf(value);
  const nearest = Number(String(exact));
  return Number.isFinite(nearest) && compare(nearest, exact) === 0 ? nearest : exact;
}

/** Negative, zero or positive, as the first number is below, at or above the second. */
export function compare(first: Numeric, second: Numeric): number {
  return Number(ARITHMETIC["-"](fractionOf(first), fractionOf(second)).top);
}

/** Decimals keep the larger of their denominators, so a long sum does not grow. */
function add(a: Fraction, b: Fraction): Fraction {
  if (a.bottom < b.bottom) return add(b, a);
  if (a.bottom % b.bottom === 0n) return new Fraction(a.top + b.top * (a.bottom / b.bottom), a.bottom);
  return new Fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
}

export const ARITHMETIC = {
  "+": add,
  "-": (a, b) => new Fraction(a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom),
  "*": (a, b) => new Fraction(a.top * b.top, a.bottom * b.bottom),
  "/": (a, b) => new Fraction(a.top * b.bottom, a.bottom * b.top),
  "%": (a, b) => new Fraction(b.top && (a.top * b.bottom) % (b.top * a.bottom), b.top && a.bottom * b.bottom),
} satisfies Record<string, (a: Fraction, b: Fraction) => Fraction>;
