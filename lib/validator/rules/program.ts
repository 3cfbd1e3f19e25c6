import { TypeError as CelTypeError, EvaluationError } from "@marcbachmann/cel-js";
import { CALL_FIELDS, LazyCall, type Variables } from "./facts.ts";
import { ConditionFailure, spend, spendOn } from "./failure.ts";
import { library, OWN_FUNCTIONS, regexOf } from "./library.ts";
import { placeOf, reasonFor, unknownFunction } from "./messages.ts";
import { ARITHMETIC, fractionOf, numberOf } from "./numbers.ts";
import {
  bindingOf,
  celString,
  childrenOf,
  isPath,
  loopOf,
  type Node,
  nodesOf,
  sourceOf,
  stringOf,
} from "./syntax.ts";
import { functionNamed } from "./vocabulary.ts";

/*
 * The library evaluates a condition, after it has been rewritten to use our functions and the macros below.
 * Without its `_part` wrappers, `args.n + 1 > 5` becomes `_exact(args.n) + _exact(1.0) > 5.0`.
 */

/** A part of a condition as the library's CEL. `parts` collects the nodes that `_part` refers to by index. */
function rewrite(root: Node, parts: Node[]): string {
  const unwrapped = new Set(cheapNodesOf(root));

  function part(node: Node): string {
    try {
      if (node.op !== "value" && unwrapped.has(node)) return `(${bare(node)})`;
      return node.op === "value" ? literalOf(node) : `_part(${bare(node)}, ${parts.push(node) - 1})`;
    } catch (error) {
      if (error instanceof ConditionFailure) error.node ??= node;
      throw error;
    }
  }

  /** A path such as `args.order.total` is one part. */
  const parent = (node: Node) => (node.op === "id" || isPath(node) ? bare(node) : part(node));

  function bare(node: Node): string {
    switch (node.op) {
      case "id":
        return node.args === "int" ? "double" : node.args;
      case ".":
        return `${parent(node.args[0])}.${node.args[1]}`;
      case "[]": {
        const key = part(node.args[1]);
        return `${parent(node.args[0])}[${stringOf(node.args[1]) === undefined ? `dyn(${key})` : key}]`;
      }
      case "list":
        return `[${node.args.map(part)}]`;
      case "map":
        return `_map([${node.args.map((entry) => `[${entry.map(part)}]`)}])`;
      case "!_":
      case "-_":
        return node.op[0] + part(node.args);
      case "?:":
        return `${part(node.args[0])} ? ${part(node.args[1])} : ${part(node.args[2])}`;
      case "call":
      case "rcall":
        return call(node, node.args[0]);
      default:
        return childrenOf(node)
          .map((operand) => (node.op in ARITHMETIC ? `_exact(${part(operand)})` : part(operand)))
          .join(` ${node.op} `);
    }
  }

  function call(node: Node, name: string): string {
    const usage = functionNamed(name)?.usage;
    if (!usage) throw new ConditionFailure(unknownFunction(name));
    const [loop, binding, children] = [loopOf(node), bindingOf(node), childrenOf(node)];
    if (loop) {
      const range = `_range(${part(loop.list)}, ${loop.bodies.flatMap(nodesOf).length})`;
      return `${range}.${name}(${loop.variable}, ${loop.bodies.map(part)})`;
    }
    if (binding) return `cel.bind(${binding.variable}, ${part(binding.value)}, ${part(binding.body)})`;
    if (usage.includes("(item")) throw new ConditionFailure(`does not fit \`${usage}\``);
    if (name === "matches") checkPattern(children[1]);
    const operands = children.map(part);
    const receiver = node.op === "rcall" ? `${operands.shift()}.` : "";
    if (name === "substring") return `${receiver}${name}(${operands.map((index) => `int(${index})`)})`;
    if (name.startsWith("get")) return `${receiver}${name}(${operands.map((zone) => `_zone(${zone})`)})`;
    const isOwn = OWN_FUNCTIONS.has(name) || name === "valuesOf" || (name === "has" && isPath(children[0]));
    return `${receiver}${isOwn ? "_" : ""}${name}(${operands})`;
  }

  return part(root);
}

/**
 * The nodes that go without `_part`, for speed: tests such as `c.name == tool && c.ok` in a loop over `calls`,
 * which cannot fail and read only small values.
 */
function cheapNodesOf(root: Node): Node[] {
  const variableOf = (node: Node) => (loopOf(node) ?? bindingOf(node))?.variable;
  if (nodesOf(root).some((node) => /^(?:calls|tool)$/.test(variableOf(node) ?? ""))) return [];
  return nodesOf(root).flatMap((node) => {
    const loop = loopOf(node);
    const body = loop?.list.op === "id" && loop.list.args === "calls" ? loop.bodies.flatMap(nodesOf) : [];
    if (!loop || body.some(variableOf)) return [];
    const reads = ["tool", `${loop.variable}.name`, `${loop.variable}.ok`];
    const isTest = (node: Node): boolean =>
      ["==", "!="].includes(node.op) ||
      sourceOf(node) === reads[2] ||
      (["&&", "||", "!_"].includes(node.op) && childrenOf(node).every(isTest));
    return body.filter((node) => reads.includes(sourceOf(node)) || isTest(node));
  });
}

/** Every number is written as a decimal, so that numbers mix freely. */
function literalOf({ args, input, start, end }: Node): string {
  const text = input.slice(start, end);
  if (args instanceof Uint8Array) throw new ConditionFailure("is bytes, which no call has");
  if (!/^\d/.test(text)) return text;
  // The parser rounds a decimal, so that is read again from the text.
  const value = numberOf(typeof args === "number" ? text : String(args));
  return typeof value === "number" ? `(${value.toExponential()})` : `_double(${celString(String(value))})`;
}

function checkPattern(node: Node | undefined): void {
  try {
    regexOf(stringOf(node) ?? "");
  } catch (error) {
    throw error instanceof ConditionFailure ? new ConditionFailure(error.message, node) : error;
  }
}

type Type = { name: string; hasPlaceholderType: boolean };
type Checker = { check(node: Node, context: unknown): Type; getType(name: string): Type };
type Evaluator = { run(node: Node, context: unknown): unknown };
type Evaluate = (evaluator: Evaluator, macro: unknown, context: unknown) => unknown;

/** The index of the innermost part that an error came from. */
const origins = new WeakMap<object, number>();

function from(index: Node | undefined, error: unknown): unknown {
  if (index && error instanceof Error && !origins.has(error)) origins.set(error, Number(index.args));
  return error;
}

/** Registers a macro. Its type is that of its first operand, unless `types` has another for it, or one for all. */
function macro(
  signature: string,
  types: Record<string, string>,
  evaluatorOf: (operand: Node, number?: Node) => Evaluate,
): void {
  library.registerFunction(`${signature}: dyn`, ({ args: [operand, index] }) => ({
    async: false,
    evaluate: evaluatorOf(operand, index),
    typeCheck(checker: Checker, _: unknown, context: unknown) {
      try {
        const { name, hasPlaceholderType } = checker.check(operand, context);
        return checker.getType(types.all ?? types[name] ?? (hasPlaceholderType ? "dyn" : name));
      } catch (error) {
        throw signature.startsWith("_part") ? from(index, error) : error;
      }
    },
  }));
}

/** Counts the work on a part's value, gives an error its place, and makes the library's integers decimals. */
macro("_part(ast, ast)", { int: "double" }, (operand, index) => (evaluator, _, context) => {
  spend(1);
  try {
    const value = evaluator.run(operand, context);
    spendOn(value);
    return typeof value === "bigint" ? Number(value) : value;
  } catch (error) {
    // An error is slow to make, and a loop may go on to make one for each item.
    spend(500);
    throw from(index, error);
  }
});

macro("_exact(ast)", { double: "Fraction" }, (operand) => (evaluator, _, context) => {
  const value = evaluator.run(operand, context);
  return typeof value === "number" ? fractionOf(value) : value;
});

/** What a loop goes through. Each item costs a step for each node of the loop's body. */
macro("_range(ast, ast)", {}, (operand, steps) => (evaluator, _, context) => {
  const value = evaluator.run(operand, context);
  if (!Array.isArray(value) && !(value instanceof Map))
    throw new ConditionFailure("needs a list to go through");
  spend(Number(steps?.args) * (value instanceof Map ? value.size : value.length));
  return value;
});

/** Looking up a time zone is slow. */
macro("_zone(ast)", {}, (operand) => (evaluator, _, context) => {
  spend(5000);
  return evaluator.run(operand, context);
});

/** The library's `has` takes neither `args["a-b"]` nor `calls[0].args.id`, and fails on a missing parent. */
macro("_has(ast)", { all: "bool" }, (path) => (evaluator, _, context) => {
  return valuesAt(path, (node) => evaluator.run(node, context), false).length > 0;
});

macro("_valuesOf(ast)", { all: "list" }, (path) => (evaluator, _, context) => {
  return itemsOf(valuesAt(path, (node) => evaluator.run(node, context), true));
});

/** The values with every list opened, and without null. */
function itemsOf(values: unknown[]): unknown[] {
  spendOn(values);
  return values.flat(Number.POSITIVE_INFINITY).filter((value) => value !== null);
}

/** The values at a path such as `args.items.price`, with none where a step is missing. */
function valuesAt(node: Node, run: (node: Node) => unknown, opensLists: boolean): unknown[] {
  const [inner] = node.op === "call" && node.args[0] === "_part" ? node.args[1] : [node];
  if (!isPath(inner)) return [run(node)];
  const [parent, keyNode] = inner.args;
  const key = typeof keyNode === "string" ? keyNode : run(keyNode);
  const parents = valuesAt(parent, run, opensLists);
  return (opensLists && typeof key === "string" && parents.some(Array.isArray) ? itemsOf(parents) : parents)
    .map((value) => {
      spend(1);
      if (value instanceof Map) return value.get(key);
      if (Array.isArray(value)) return typeof key === "number" ? value[key] : undefined;
      return value instanceof LazyCall && Object.hasOwn(CALL_FIELDS, String(key))
        ? value[key as "ok"]
        : undefined;
    })
    .filter((value) => value !== undefined);
}

export type Program = { type: string; run(variables: Variables): unknown };

/**
 * Compiles a part of a condition. It and `run` throw a `ConditionFailure` for a fault of the condition. A macro's
 * `variable` that the part needs is given to `run` as `_item`.
 */
export function programOf(root: Node, variable?: string): Program {
  const parts: Node[] = [];
  const text = rewrite(root, parts);
  const parsed = variable
    ? library.clone().registerVariable("_item", "dyn").parse(`cel.bind(${variable}, _item, ${text})`)
    : library.parse(text);
  function placed(error: unknown): unknown {
    const node = parts[origins.get(error as object) ?? -1] ?? root;
    if (error instanceof ConditionFailure) return new ConditionFailure(error.message, node);
    if (!(error instanceof EvaluationError || error instanceof CelTypeError)) return error;
    return new ConditionFailure(reasonFor(error, node), placeOf(error, node));
  }
  const { type = "dyn", error } = parsed.check();
  if (error) throw placed(error);
  return {
    type: root.op in ARITHMETIC && type === "dyn" ? "double" : type,
    run(variables) {
      try {
        const value = parsed(variables);
        // The library lets `|| true` outweigh any error, even that the steps ran out.
        spend(0);
        return value;
      } catch (error) {
        throw placed(error);
      }
    },
  };
}
