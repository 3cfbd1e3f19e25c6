import { getOrCreate } from "../../../base/collections.ts";
import { fullName, type WorkflowTool } from "./names.ts";
import type { WorkflowNode, WorkflowProblem } from "./schema.ts";
import { quote } from "./steps.ts";

const MOST_CYCLES = 20;
const MOST_NAMED = 12;

/** One problem for each step of each cycle. The search keeps its own stack, since a chain can be long. */
export function cyclesIn(nodes: readonly WorkflowNode[]): WorkflowProblem[] {
  const cycles: number[][] = [];
  const states = new Map<number, "open" | "done">();
  const path: { node: number; pending: number[] }[] = [];
  function enter(node: number): void {
    states.set(node, "open");
    path.push({ node, pending: [...(nodes[node]?.after ?? [])] });
  }

  for (const root of nodes.keys()) {
    if (!states.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.pending.pop();
      if (next === undefined) {
        states.set(top.node, "done");
        path.pop();
      } else if (!states.has(next)) enter(next);
      else if (states.get(next) === "open" && cycles.length < MOST_CYCLES)
        cycles.push(path.slice(path.findIndex(({ node }) => node === next)).map(({ node }) => node));
    }
  }

  return cycles.flatMap((cycle) => {
    const named = cycle.slice(0, MOST_NAMED);
    const ids = named.map((node) => quote(nodes[node]?.id ?? ""));
    const chain = [...ids, ...(cycle.length > MOST_NAMED ? ["…"] : []), ids[0]].join(" → ");
    const message = `Cyclic dependency: ${chain}. Each waits for the next, so none can start.`;
    return named.map((node) => ({ stage: "validation", code: "cyclic-dependency", node, message }) as const);
  });
}

/** The actions that do not wait, directly or through others, for a tool that they require. */
export function actionsOutOfOrder(
  nodes: readonly WorkflowNode[],
  byName: ReadonlyMap<string, WorkflowTool>,
): WorkflowProblem[] {
  const names = nodes.map(fullName);
  const followers = nodes.map((): number[] => []);
  nodes.forEach(({ after }, node) => {
    for (const earlier of after) followers[earlier]?.push(node);
  });
  const reached = new Map<string, Set<number>>();

  function stepsAfter(tool: string): Set<number> {
    const later = new Set(names.flatMap((name, node) => (name === tool ? (followers[node] ?? []) : [])));
    for (const node of later) for (const follower of followers[node] ?? []) later.add(follower);

    return later;
  }

  const present = new Set(names);
  return nodes.flatMap((step, node) => {
    const requires = step.kind === "action" ? (byName.get(fullName(step))?.requires ?? []) : [];
    // Every action runs after the triggers.
    const isMet = (tool: string) =>
      present.has(tool) &&
      (byName.get(tool)?.kind === "trigger" || getOrCreate(reached, tool, stepsAfter).has(node));
    return requires
      .filter((tool) => !isMet(tool))
      .map((tool): WorkflowProblem => {
        const advice = !byName.has(tool)
          ? "That tool is not available, so this one cannot be used."
          : present.has(tool)
            ? "Name that step in depends_on."
            : "Add that step, and name it in depends_on.";
        const message = `Unmet prerequisite: step ${quote(step.id)} (${fullName(step)}) requires ${quote(tool)} to run before it. ${advice}`;
        return { stage: "validation", code: "missing-prerequisite", node, message };
      });
  });
}
