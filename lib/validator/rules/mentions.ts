import {
  applyEdits,
  bindingOf,
  celString,
  childrenOf,
  functionOf,
  isPath,
  loopOf,
  type Node,
  stringOf,
  treeOf,
} from "./syntax.ts";

/** What a name in a condition can be the name of. */
type Subject = "tool" | "intent";

/** What a part of a condition stands for. A list stands for the same as its items. */
type Meaning =
  | { kind: "call" | Subject }
  | { kind: "parameter"; path: string[] }
  | { kind: "strings"; literals: Node[] }
  | undefined;

/** The meaning of every node of a condition. It is empty for text that is not CEL. */
function meaningsIn(when: string): Map<Node, Meaning> {
  const meanings = new Map<Node, Meaning>();
  type Scope = Map<string, Meaning>;

  function visit(node: Node, scope: Scope): Meaning {
    const meaning = meaningOf(node, scope);
    meanings.set(node, meaning);
    return meaning;
  }

  function meaningOf(node: Node, scope: Scope): Meaning {
    if (node.op === "id") return scope.get(node.args);
    if (stringOf(node) !== undefined) return { kind: "strings", literals: [node] };
    const binding = bindingOf(node);
    if (binding)
      return visit(binding.body, new Map(scope).set(binding.variable, visit(binding.value, scope)));
    const loop = loopOf(node);
    if (loop) {
      const item = visit(loop.list, scope);
      const bodies = loop.bodies.map((body) => visit(body, new Map(scope).set(loop.variable, item)));
      return loop.name === "map" ? bodies.at(-1) : loop.name === "filter" ? item : undefined;
    }
    const operands = childrenOf(node).map((child) => visit(child, scope));
    const [first] = operands;
    switch (node.op) {
      case ".":
        return fieldOf(first, node.args[1]);
      case "[]": {
        const key = stringOf(node.args[1]);
        if (key !== undefined) return fieldOf(first, key);
        // In `args.prices[name]`, the key is unknown, so what lies under it is too.
        return first?.kind === "parameter" && node.args[1].op !== "value" ? undefined : first;
      }
      case "list":
        return { kind: "strings", literals: operands.flatMap(literalsOf) };
      default:
        return ["valuesOf", "last", "dyn"].includes(functionOf(node) ?? "") ? first : undefined;
    }
  }

  const tree = treeOf(when);
  const variables: Scope = new Map([
    ["tool", { kind: "tool" }],
    ["intent", { kind: "intent" }],
    ["args", { kind: "parameter", path: [] }],
    ["calls", { kind: "call" }],
  ]);
  try {
    if (tree) visit(tree, variables);
  } catch {
    // A tree that overflows the stack is refused when it is compiled.
    meanings.clear();
  }
  return meanings;
}

function fieldOf(parent: Meaning, key: string): Meaning {
  if (parent?.kind === "parameter") return { kind: "parameter", path: [...parent.path, key] };
  return parent?.kind === "call" && key === "name" ? { kind: "tool" } : undefined;
}

const literalsOf = (meaning: Meaning) => (meaning?.kind === "strings" ? meaning.literals : []);

/** The names that `==`, `!=` or `in` compares with `intent`, or with `tool` or an earlier call's `name`. */
export function namesIn(when: string, subject: Subject): { name: string; from: number; to: number }[] {
  const meanings = meaningsIn(when);
  const compared = [...meanings.keys()].flatMap((node) => {
    if (node.op !== "==" && node.op !== "!=" && node.op !== "in") return [];
    const sides = node.args.map((side) => meanings.get(side));
    return sides.some((side) => side?.kind === subject) ? sides.flatMap(literalsOf) : [];
  });
  return [...new Set(compared)].map((node) => ({
    name: stringOf(node) ?? "",
    from: node.start,
    to: node.end,
  }));
}

export function renameInCondition(when: string, from: string, to: string, subject: Subject = "tool"): string {
  const renamed = namesIn(when, subject).filter(({ name }) => name === from);
  return applyEdits(
    when,
    renamed.map((use) => ({ start: use.from, end: use.to, text: celString(to) })),
  );
}

/** A path has names only: `args.items[0].price` and `args.items.exists(i, i.price > 5)` read `items`, `price`. */
export type ParameterUse = { path: string[]; from: number; to: number };

/** The parameters of the judged call that a condition reads, in the order of the text. */
export function parametersIn(when: string): ParameterUse[] {
  const meanings = meaningsIn(when);
  const uses = new Map<Node, ParameterUse>();
  // Operands come before the node that has them, so `args.a.b` replaces `args.a`.
  for (const [node, meaning] of meanings) {
    const use = (path: string[]) => uses.set(node, { path, from: node.start, to: node.end });
    if (node.op === "in") {
      const [key, parent] = [stringOf(node.args[0]), meanings.get(node.args[1])];
      if (
        key !== undefined &&
        parent?.kind === "parameter" &&
        node.args[1].op === "id" &&
        !parent.path.length
      )
        use([key]);
    } else if (isPath(node) && meaning?.kind === "parameter" && meaning.path.length) {
      uses.delete(node.args[0]);
      use(meaning.path);
    }
  }
  return [...uses.values()].sort((one, other) => one.from - other.from);
}

/** All that a condition can read, as paths from a variable: `args.a.b > size(args)` gives `args`, `a`, `b` and `args`. */
export function pathsIn(when: string): string[][] {
  const tree = treeOf(when);
  const pathsUnder = (node: Node): string[][] => {
    const path = pathOf(node);
    return path ? [path] : childrenOf(node).flatMap(pathsUnder);
  };
  return tree ? pathsUnder(tree) : [];
}

function pathOf(node: Node): string[] | undefined {
  if (node.op === "id") return [node.args];
  if (!isPath(node)) return undefined;
  const key = node.op === "." ? node.args[1] : stringOf(node.args[1]);
  const parent = pathOf(node.args[0]);
  return parent && key !== undefined ? [...parent, key] : undefined;
}
