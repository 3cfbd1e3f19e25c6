import { callableTools } from "../validator/catalog.ts";
import type { Tool } from "../validator/schema.ts";
import type { LintFinding } from "./findings.ts";

const MOST_NAMED_IN_CYCLE = 6;

/** The tools that the order gate can never let through. */
export function unmetPrerequisites(tools: readonly Tool[]): LintFinding[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const blockers = blockersOf(tools);
  const cycles = cyclesIn(blockers);
  return [...blockers].map(([tool, blocker]) => ({
    check: "prerequisite",
    tool,
    message: explain(tool, blocker),
  }));

  function explain(name: string, blocker: string): string {
    if (!byName.has(blocker)) return `Requires '${blocker}', which is not in the catalog.`;
    if (byName.get(blocker)?.kind === "trigger")
      return `Requires '${blocker}', a trigger, which no model can call.`;
    if (blocker === name) return "Requires itself.";
    if (!cycles.has(name)) return `Requires '${blocker}', which can never run.`;
    const path = [name];
    for (let next = blocker; next !== name; next = blockers.get(next) ?? name) {
      if (path.push(path.length < MOST_NAMED_IN_CYCLE ? next : "…") > MOST_NAMED_IN_CYCLE) break;
    }
    return `Is in a cycle of prerequisites: ${[...path, name].join(" → ")}.`;
  }
}

/** Maps each tool that can never run to one prerequisite that blocks it: what a topological sort leaves over. */
function blockersOf(tools: readonly Tool[]): Map<string, string> {
  const callable = callableTools(tools);
  const awaited = new Map(callable.map(({ name, requires }) => [name, new Set(requires)]));
  const dependants = new Map(callable.map(({ name }): [string, string[]] => [name, []]));
  for (const [name, needs] of awaited) for (const need of needs) dependants.get(need)?.push(name);

  const through = [...awaited].filter(([, needs]) => needs.size === 0).map(([name]) => name);
  for (const name of through) {
    for (const dependant of dependants.get(name) ?? []) {
      const needs = awaited.get(dependant);
      if (needs?.delete(name) && needs.size === 0) through.push(dependant);
    }
  }
  return new Map(
    [...awaited].flatMap(([name, [blocker]]) => (blocker === undefined ? [] : [[name, blocker]])),
  );
}

function cyclesIn(blockers: ReadonlyMap<string, string>): Set<string> {
  const inCycle = new Set<string>();
  const seen = new Set<string>();
  for (const start of blockers.keys()) {
    const path: string[] = [];
    let next: string | undefined = start;
    for (; next !== undefined && !seen.has(next); next = blockers.get(next)) {
      seen.add(next);
      path.push(next);
    }
    const from = next === undefined ? -1 : path.indexOf(next);
    if (from >= 0) for (const name of path.slice(from)) inCycle.add(name);
  }
  return inCycle;
}
