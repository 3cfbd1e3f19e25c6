import { Fraction } from "fraction.js";
import type { MathNode } from "mathjs";
import { canonicalNumber } from "../base/json/numbers.ts";
import { clip } from "../base/text.ts";
import { exactly, toNumber } from "./fractions.ts";
import { failed, messageOf, succeeded, type ToolOutcome } from "./outcome.ts";

type MathJs = typeof import("mathjs/number");
/** A fraction is exact. A number may have been rounded. */
type Value = Fraction | number;

const MOST_CHARACTERS = 1_000;
/** A double holds 15 decimal digits reliably. What lies beyond them is noise from binary fractions. */
const DIGITS = 15;

const CONSTANTS = new Map([
  ["pi", Math.PI],
  ["tau", 2 * Math.PI],
  ["e", Math.E],
]);

const OPERATORS = new Set("add subtract multiply divide mod pow unaryMinus unaryPlus factorial".split(" "));

/** Each takes numbers to a number in bounded time. */
const FUNCTIONS = new Set(
  `abs sign round floor ceil sqrt cbrt pow exp log log2 log10 mod factorial gcd lcm hypot
   min max sum mean median sin cos tan asin acos atan atan2 sinh cosh tanh`.split(/\s+/),
);

/** A number that the parser could round. It is put in quotes, so that its digits reach `evaluate`. */
const LONG_NUMBER = /(?<![\w.])(?:[\d.]{16,}(?:e[+-]?\d+)?|[\d.]+e[+-]?\d{3,})/gi;
const DECIMAL = /^(\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?$/i;

export async function calculate(expression: string): Promise<ToolOutcome> {
  if (expression.trim() === "") return failed("the expression is empty");
  if (expression.length > MOST_CHARACTERS) {
    return failed(`the expression is longer than ${MOST_CHARACTERS} characters`);
  }
  // Loading mathjs takes longer than starting the server, and most runs never need it.
  const math = await import("mathjs/number");
  try {
    const tree = math.parse(withPlainOperators(expression).replace(LONG_NUMBER, '("$&")'));
    return succeeded({ expression, ...resultOf(evaluate(tree, math)) });
  } catch (error) {
    const cause = messageOf(error);
    return failed(error instanceof SyntaxError ? `invalid expression: ${cause}` : cause);
  }
}

function resultOf(value: Value): { result: number | string; approximate?: true } {
  if (isExact(value) && value.d === 1n) {
    const digits = String(value.s * value.n);
    const isHeld = canonicalNumber(digits) === canonicalNumber(String(Number(digits)));
    return { result: isHeld ? Number(digits) : digits };
  }
  // Adding zero turns -0, which JSON cannot hold, into 0.
  const result = finite(Number(nearest(value).toPrecision(DIGITS))) + 0;
  return { result, ...(Number.isInteger(result) && { approximate: true }) };
}

function withPlainOperators(expression: string): string {
  return expression.replaceAll("**", "^").replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-");
}

/** Walks the tree itself, so that assignments, ranges, matrices and property access never run. */
function evaluate(node: MathNode, math: MathJs): Value {
  const applyTo = (name: string, nodes: MathNode[]) =>
    apply(
      name,
      nodes.map((operand) => evaluate(operand, math)),
      math,
    );
  if (math.isParenthesisNode(node)) return evaluate(node.content, math);
  if (math.isConstantNode(node)) {
    // Only a number in another base, such as 0xFFFFFFFFFFFFFFFF, gets here rounded.
    if (
      typeof node.value === "number" &&
      !Number.isSafeInteger(node.value) &&
      Number(finite(node.value).toPrecision(DIGITS)) !== node.value
    )
      throw new Error("write a number of this size in decimal digits");
    const [, digits, exponent = "0"] = DECIMAL.exec(String(node.value)) ?? [];
    if (digits) {
      const scale = apply("pow", [new Fraction(10), new Fraction(BigInt(exponent))], math);
      return apply("multiply", [new Fraction(digits), scale], math);
    }
  }
  if (math.isSymbolNode(node)) {
    const value = CONSTANTS.get(node.name.toLowerCase());
    if (value === undefined) throw new Error(`unknown name '${clip(node.name, 40)}'`);
    return value;
  }
  if (math.isOperatorNode(node) && OPERATORS.has(node.fn)) return applyTo(node.fn, node.args);
  if (math.isFunctionNode(node) && math.isSymbolNode(node.fn)) {
    if (FUNCTIONS.has(node.fn.name)) return applyTo(node.fn.name, node.args);
    throw new Error(`unknown function '${clip(node.fn.name, 40)}'; available: ${[...FUNCTIONS].join(", ")}`);
  }
  throw new Error(`only arithmetic on numbers is supported, not '${clip(node.toString(), 40)}'`);
}

function apply(name: string, values: readonly Value[], math: MathJs): Value {
  const divisor = name === "divide" || name === "mod" ? values[1] : undefined;
  if (divisor !== undefined && (isExact(divisor) ? divisor.n === 0n : divisor === 0))
    throw new Error("division by zero");
  const exact = values.every(isExact) && exactly(name, values);
  if (exact) return exact;

  const operands = values.map(nearest);
  const operation = math[name as keyof MathJs] as (...operands: number[]) => number;
  const value = finite(operation(...operands));
  const largest = Math.max(...operands.map(Math.abs));
  const cancels = /^(?:add|subtract|sum|mean|median)$/.test(name) && Math.abs(value) < largest / 1000;
  if (largest >= 10 ** DIGITS && (cancels || /^(?:mod|gcd|lcm|sin|cos|tan)$/.test(name))) {
    throw new Error(`'${name}' needs more than the ${DIGITS} digits that a rounded number has`);
  }
  if (name === "mod") return withoutNoise(value, Math.abs(operands[0] ?? 0));
  return name === "add" || name === "subtract" ? withoutNoise(value, largest) : value;
}

const isExact = (value: Value): value is Fraction => typeof value !== "number";
const nearest = (value: Value): number => finite(isExact(value) ? toNumber(value) : value);

/** A difference is no more precise than its larger operand: 100.1 - 100 is 0.1, not 0.0999999999999943. */
function withoutNoise(value: number, largest: number): number {
  const decimals = DIGITS - 1 - Math.floor(Math.log10(largest));
  return decimals >= 0 && decimals <= 100 ? Number(value.toFixed(decimals)) : value;
}

function finite(value: number): number {
  if (Number.isNaN(value)) throw new Error("the result is not a real number");
  if (!Number.isFinite(value)) throw new Error("the result is infinite, or too large to hold");
  return value;
}
