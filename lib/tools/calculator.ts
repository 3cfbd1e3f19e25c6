import type { MathNode } from "mathjs";
import { clip } from "../base/text.ts";
import { failed, messageOf, succeeded, type ToolOutcome } from "./outcome.ts";

type MathJs = typeof import("mathjs/number");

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

export async function calculate(expression: string): Promise<ToolOutcome> {
  if (expression.trim() === "") return failed("the expression is empty");
  if (expression.length > MOST_CHARACTERS) {
    return failed(`the expression is longer than ${MOST_CHARACTERS} characters`);
  }
  // Loading mathjs takes longer than starting the server, and most runs never need it.
  const math = await import("mathjs/number");
  try {
    const value = evaluate(math.parse(withPlainOperators(expression)), math);
    // Adding zero turns -0, which JSON cannot hold, into 0.
    const result = (Number.isSafeInteger(value) ? value : Number(value.toPrecision(DIGITS))) + 0;
    return succeeded({ expression, result });
  } catch (error) {
    const cause = messageOf(error);
    return failed(error instanceof SyntaxError ? `invalid expression: ${cause}` : cause);
  }
}

function withPlainOperators(expression: string): string {
  return expression.replaceAll("**", "^").replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-");
}

/** Walks the tree itself, so that assignments, ranges, matrices and property access never run. */
function evaluate(node: MathNode, math: MathJs): number {
  if (math.isParenthesisNode(node)) return evaluate(node.content, math);
  if (math.isConstantNode(node) && typeof node.value === "number") return finite(node.value);
  if (math.isSymbolNode(node)) {
    const value = CONSTANTS.get(node.name.toLowerCase());
    if (value === undefined) throw new Error(`unknown name '${clip(node.name, 40)}'`);
    return value;
  }
  if (math.isOperatorNode(node) && OPERATORS.has(node.fn)) return apply(node.fn, node.args, math);
  if (math.isFunctionNode(node) && math.isSymbolNode(node.fn)) {
    if (FUNCTIONS.has(node.fn.name)) return apply(node.fn.name, node.args, math);
    throw new Error(`unknown function '${clip(node.fn.name, 40)}'; available: ${[...FUNCTIONS].join(", ")}`);
  }
  throw new Error(`only arithmetic on numbers is supported, not '${clip(node.toString(), 40)}'`);
}

function apply(name: string, nodes: readonly MathNode[], math: MathJs): number {
  const operands = nodes.map((node) => evaluate(node, math));
  if ((name === "divide" || name === "mod") && operands[1] === 0) throw new Error("division by zero");
  const operation = math[name as keyof MathJs] as (...operands: number[]) => number;
  const value = finite(operation(...operands));
  return name === "add" || name === "subtract" ? withoutNoise(value, operands) : value;
}

/** A difference is no more precise than its larger operand: 100.1 - 100 is 0.1, not 0.0999999999999943. */
function withoutNoise(value: number, operands: readonly number[]): number {
  const largest = Math.max(...operands.map(Math.abs));
  const decimals = DIGITS - 1 - Math.floor(Math.log10(largest));
  return decimals > 0 && decimals <= 100 ? Number(value.toFixed(decimals)) : value;
}

function finite(value: number): number {
  if (Number.isNaN(value)) throw new Error("the result is not a real number");
  if (!Number.isFinite(value)) throw new Error("the result is infinite, or too large to hold");
  return value;
}
