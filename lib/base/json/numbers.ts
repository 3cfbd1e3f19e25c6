const DECIMAL = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

/** The number that a text spells, when a double holds it without losing a digit. */
export function exactNumber(spelling: string): number | undefined {
  const written = normalize(spelling);
  const value = Number(spelling);
  return written !== undefined && written === normalize(String(value)) ? value : undefined;
}

/** Whether a text spells a whole number with more digits than a double keeps, as a long id may. */
export function isRoundedInteger(spelling: string): boolean {
  return /^-?\d+$/.test(spelling) && exactNumber(spelling) === undefined;
}

/** The same text for equal numbers: `1.50` and `15e-1` both give `15e1` (the digits, and where the point goes). */
function normalize(spelling: string): string | undefined {
  const match = spelling.length <= 400 ? DECIMAL.exec(spelling) : null;
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return "0";
  return `${sign}${digits.replace(/0+$/, "")}e${Number(exponent) + digits.length - fraction.length}`;
}

/** Whether one number divides another, both taken as the decimals that they print as. */
export function isMultipleOf(value: number, step: number): boolean {
  const [dividend, divisor] = [decimalOf(value), decimalOf(step)];
  const finest = Math.min(dividend.exponent, divisor.exponent);
  const whole = ({ digits, exponent }: Decimal): bigint => digits * 10n ** BigInt(exponent - finest);
  return step === 0 ? value === 0 : whole(dividend) % whole(divisor) === 0n;
}

type Decimal = { digits: bigint; exponent: number };

function decimalOf(value: number): Decimal {
  const [, , whole = "0", fraction = "", exponent = "0"] = DECIMAL.exec(String(value)) ?? [];
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}
