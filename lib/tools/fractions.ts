import { Fraction } from "fraction.js";

/** Bounds a numerator and a denominator, and so the time of each operation. */
const MOST_DIGITS = 1_000;
const TOO_LARGE = 10n ** BigInt(MOST_DIGITS);

type Exact = Fraction | undefined;
type Operation = (first: Fraction, ...rest: Fraction[]) => Exact;

const bounded = (value: Exact): Exact =>
  value && value.n < TOO_LARGE && value.d < TOO_LARGE ? value : undefined;

const unary =
  (operate: (value: Fraction) => Exact): Operation =>
  (value, extra) =>
    extra ? undefined : operate(value);
const binary =
  (operate: (a: Fraction, b: Fraction) => Exact): Operation =>
  (a, b, extra) =>
    b && !extra ? operate(a, b) : undefined;
const folded =
  (operate: (a: Fraction, b: Fraction) => Exact): Operation =>
  (first, ...rest) =>
    rest.reduce<Exact>((total, next) => total && bounded(operate(total, next)), first);
/** For `round(x)` and `round(x, decimals)`. */
const rounding =
  (toWhole: (value: Fraction) => Fraction): Operation =>
  (value, ...[decimals = new Fraction(0), extra]) => {
    const scale = extra || decimals.d !== 1n ? undefined : power(new Fraction(10), decimals);
    return scale && toWhole(value.mul(scale)).div(scale);
  };
const sum = folded((a, b) => a.add(b));

const OPERATIONS: Record<string, Operation> = {
  add: sum,
  sum,
  subtract: binary((a, b) => a.sub(b)),
  multiply: binary((a, b) => a.mul(b)),
  divide: binary((a, b) => a.div(b)),
  mod: binary((a, b) => a.sub(a.div(b).floor().mul(b))),
  pow: binary(power),
  sqrt: unary((value) => power(value, new Fraction(1, 2))),
  unaryMinus: unary((value) => value.neg()),
  unaryPlus: unary((value) => value),
  abs: unary((value) => value.abs()),
  sign: unary((value) => new Fraction(value.compare(0))),
  factorial: unary(factorial),
  floor: rounding((value) => value.floor()),
  ceil: rounding((value) => value.ceil()),
  round: rounding((value) => value.abs().round().mul(value.s)),
  gcd: folded((a, b) => a.gcd(b)),
  lcm: folded((a, b) => a.lcm(b)),
  min: folded((a, b) => (a.lt(b) ? a : b)),
  max: folded((a, b) => (a.gt(b) ? a : b)),
  mean: (...values) => sum(...values)?.div(values.length),
  median: (...values) => {
    const middle = (values.length - 1) / 2;
    values.sort((a, b) => a.compare(b));
    return values[Math.floor(middle)]?.add(values[Math.ceil(middle)] ?? 0).div(2);
  },
};

/** The result of the operation that mathjs calls `name`, unless it is irrational or has too many digits. */
export function exactly(name: string, [first, ...rest]: readonly Fraction[]): Exact {
  return first && bounded(OPERATIONS[name]?.(first, ...rest));
}

/** The nearest double, also where the numerator or denominator alone would overflow. */
export function toNumber({ s, n, d }: Fraction): number {
  const decimals = String(d).length + 20;
  return Number(`${(s * n * 10n ** BigInt(decimals)) / d}e-${decimals}`);
}

function power(base: Fraction, exponent: Fraction): Exact {
  if (exponent.d !== 1n) {
    // A root is exact if its guess proves right, as 4 does for 16^(1/2).
    const guess = Math.round(toNumber(base) ** (1 / Number(exponent.d)));
    if (!Number.isFinite(guess)) return undefined;
    const root = new Fraction(BigInt(guess));
    return power(root, new Fraction(exponent.d))?.equals(base)
      ? power(root, exponent.mul(exponent.d))
      : undefined;
  }
  const bits = (base.n | base.d).toString(2).length - 1;
  return BigInt(bits) * exponent.n > 4 * MOST_DIGITS ? undefined : base.pow(exponent);
}

function factorial({ s, n, d }: Fraction): Exact {
  if (s < 0n || d !== 1n || n > MOST_DIGITS) return undefined;
  let product = 1n;
  for (let factor = 2n; factor <= n; factor++) product *= factor;
  return new Fraction(product);
}
