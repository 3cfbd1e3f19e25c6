import { clip, plural } from "../../base/text.ts";
import { compileCondition } from "./condition.ts";
import { CALL_FIELDS, type Facts, LazyCall, type Variables, variablesOf } from "./facts.ts";
import { allowSteps, ConditionFailure, describeFailure, MOST_STEPS } from "./failure.ts";
import { MISSING } from "./messages.ts";
import { programOf } from "./program.ts";
import {
  bindingOf,
  childrenOf,
  functionOf,
  isPath,
  loopOf,
  type Node,
  nodesOf,
  sourceOf,
  treeOf,
} from "./syntax.ts";

type Part = { text: string; value: string };

const MOST_DEPTH = 8;

/**
 * The values of a condition's main parts: each operand of `&&` and `||`, followed by what it read. A part that
 * has no value gives "missing" or "unknown: " and the reason. A condition that does not compile has no parts.
 */
export function explainCondition(source: string, facts: Facts): Part[] {
  const tree = compileCondition(source).ok && treeOf(source);
  if (!tree) return [];
  // A part is worked out again for each part around it.
  allowSteps(MOST_STEPS * 4);
  const parts = partsOf(tree, variablesOf(facts));
  return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()];
}

function partsOf(node: Node, variables: Variables, depth = 0): Part[] {
  if (depth > MOST_DEPTH) return [];
  const isLogic = node.op === "&&" || node.op === "||";
  return [
    ...(isLogic && depth === 0 ? [] : [partOf(node, variables)]),
    ...(isLogic ? sidesOf(node) : readBy(node)).flatMap((operand) => partsOf(operand, variables, depth + 1)),
    ...(unlessFailed(() => firstMatchOf(node, variables)) ?? []),
  ];
}

/** `a && b && c` has three sides. */
function sidesOf(node: Node): Node[] {
  return childrenOf(node).flatMap((side) => (side.op === node.op ? sidesOf(side) : [side]));
}

/** The values that a node is worked out from, except constants and those that need a macro's variable. */
function readBy(node: Node): Node[] {
  if (isPath(node) || functionOf(node) === "valuesOf" || bindingOf(node)) return [];
  const loop = loopOf(node);
  return (loop ? [loop.list] : childrenOf(node))
    .filter((operand) => nodesOf(operand).some(({ op }) => op === "id"))
    .flatMap((operand) => (isOneParameter(operand) ? childrenOf(operand) : [operand]));
}

/** `valuesOf(args.amount)` is shown as `args.amount`. A longer path may lead through a list, so it stays. */
function isOneParameter(node: Node): boolean {
  const [path] = functionOf(node) === "valuesOf" ? childrenOf(node) : [];
  return path !== undefined && childrenOf(path)[0]?.op === "id";
}

function partOf(node: Node, variables: Variables): Part {
  const text = sourceOf(node);
  try {
    const value = programOf(node).run(variables);
    const isCalls = Array.isArray(value) && (text === "calls" || value[0] instanceof LazyCall);
    return { text, value: isCalls ? plural(value.length, "call") : show(value) };
  } catch (error) {
    const isMissing = error instanceof ConditionFailure && error.message === MISSING && error.node === node;
    return { text, value: isMissing ? "missing" : `unknown: ${describeFailure(error)}` };
  }
}

/** The item that made an `exists` true, under its variable's name. */
function firstMatchOf(node: Node, variables: Variables): Part[] {
  const loop = loopOf(node);
  if (loop?.name !== "exists" || !programOf(node).run(variables)) return [];
  const items = programOf(loop.list).run(variables);
  if (!Array.isArray(items) || (items.length === 1 && !(items[0] instanceof LazyCall))) return [];
  const test = programOf(loop.bodies[0], loop.variable);
  const passes = (item: unknown) => test.run(Object.assign(variables, { _item: item }));
  const index = items.findIndex((item) => unlessFailed(() => passes(item)));
  return index < 0 ? [] : [{ text: loop.variable, value: show(items[index]) }];
}

function unlessFailed<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A value as JSON would write it, cut to about `room` characters. */
function show(value: unknown, room = 200): string {
  if (room <= 0) return "…";
  if (typeof value === "string") return JSON.stringify(clip(value, room));
  if (value instanceof Date) return value.toISOString();
  if (value instanceof LazyCall)
    return show(new Map(Object.keys(CALL_FIELDS).map((key) => [key, value[key as keyof LazyCall]])), room);
  if (!Array.isArray(value) && !(value instanceof Map)) return clip(String(value), room);
  let text = "";
  for (const [key, member] of value.entries()) {
    if (text) text += ", ";
    if (text.length >= room) {
      text += "…";
      break;
    }
    if (value instanceof Map) text += `${show(key, room)}: `;
    text += show(member, room - text.length - 2);
  }
  return value instanceof Map ? `{${text}}` : `[${text}]`;
}
