import { type ASTNode, Environment } from "@marcbachmann/cel-js";

export type Node = ASTNode;
/** Offsets in a condition's text. `end` is just past the last character. */
export type TextRange = { start: number; end: number };
export type Edit = TextRange & { text: string };

export const MOST_CHARACTERS = 4096;

/** The CEL library, as it parses a condition that a user wrote. */
export const cel = new Environment({
  homogeneousAggregateLiterals: false,
  limits: { maxListElements: MOST_CHARACTERS },
});

/** The syntax tree, or `undefined` for text that is too long or is not CEL. */
export function treeOf(source: string): Node | undefined {
  try {
    return source.length > MOST_CHARACTERS ? undefined : cel.parse(source).ast;
  } catch {
    return undefined;
  }
}

/** A node's operands, in the order of the text. A method's receiver comes first. */
export function childrenOf(node: Node): Node[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case ".":
    case ".?":
      return [node.args[0]];
    case "!_":
    case "-_":
      return [node.args];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}

/** A node and all those under it, in the order of the text. */
export function nodesOf(root: Node): Node[] {
  const nodes: Node[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    waiting.push(...childrenOf(node).toReversed());
  }
  return nodes;
}

/** The name of the function or method that a node calls. */
export function functionOf(node: Node): string | undefined {
  return node.op === "call" || node.op === "rcall" ? node.args[0] : undefined;
}

export function stringOf(node: Node | undefined): string | undefined {
  return node?.op === "value" && typeof node.args === "string" ? node.args : undefined;
}

/** Whether a node reads a field or an item. */
export function isPath(node: Node | undefined): node is Extract<Node, { op: "." | "[]" }> {
  return node?.op === "." || node?.op === "[]";
}

const LOOPS = new Set(["exists", "all", "exists_one", "filter", "map"]);

/** A macro that loops, as `list.exists(variable, test)`. Only `map` may have two bodies: a test and a value. */
export type Loop = { name: string; list: Node; variable: string; bodies: [Node, ...Node[]] };

export function loopOf(node: Node): Loop | undefined {
  if (node.op !== "rcall" || !LOOPS.has(node.args[0])) return undefined;
  const [name, list, [variable, body, ...more]] = node.args;
  if (variable?.op !== "id" || !body) return undefined;
  return { name, list, variable: variable.args, bodies: [body, ...more] };
}

/** The parts of `cel.bind(variable, value, body)`. */
export function bindingOf(node: Node): { variable: string; value: Node; body: Node } | undefined {
  if (node.op !== "rcall" || node.args[0] !== "bind") return undefined;
  const [variable, value, body] = node.args[2];
  return variable?.op === "id" && value && body ? { variable: variable.args, value, body } : undefined;
}

/** The text with its strings and comments blanked, so that a search finds only code. Offsets stay. */
export function codeOf(source: string): string {
  const strings = /("""|'''|"|')(?:\\[\s\S]|[^\\])*?(?:\1|\\?$)|\/\/.*/g;
  return source.replace(strings, (found) => " ".repeat(found.length));
}

/** A node as it was written. The parser's span for `(a + b) * c` starts at `a`, so brackets are added back. */
export function sourceOf({ input, start, end }: Node): string {
  let [unopened, unclosed] = [0, 0];
  for (const character of codeOf(input.slice(start, end))) {
    if (character === "(") unclosed++;
    else if (character === ")" && unclosed > 0) unclosed--;
    else if (character === ")") unopened++;
  }
  return "(".repeat(unopened) + input.slice(start, end) + ")".repeat(unclosed);
}

export function applyEdits(source: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((one, other) => other.start - one.start)
    .reduce((edited, { start, end, text }) => edited.slice(0, start) + text + edited.slice(end), source);
}

/** Text as a CEL string. `JSON.stringify` would escape half a surrogate pair, which CEL refuses. */
export function celString(text: string): string {
  return `"${text.replace(/["\\\p{Cc}]/gu, (character) => JSON.stringify(character).slice(1, -1))}"`;
}

/** How a condition reads a parameter: `args.order.total`, or `args["dry-run"]`. */
export function parameterText(path: readonly string[]): string {
  const isPlain = (key: string) => /^(?!(?:true|false|null|in)$)[A-Za-z_]\w*$/.test(key);
  return `args${path.map((key) => (isPlain(key) ? `.${key}` : `[${celString(key)}]`)).join("")}`;
}
