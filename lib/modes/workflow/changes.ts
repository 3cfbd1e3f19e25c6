import { isSame } from "../../base/json/value.ts";
import { fullName } from "./check/names.ts";
import type { WorkflowNode } from "./check/schema.ts";

export type WorkflowChange = {
  kind: "added" | "removed" | "changed";
  /** Its index in the later attempt. A removed node has none. */
  node?: number;
  id: string;
  /** What happened to it, with names between backticks. */
  text: string;
};

/** Ways to recognise a node in the next attempt, the surest first. An id like `actions[2]` is only a position. */
const PAIRING_KEYS: ((node: WorkflowNode) => string | undefined)[] = [
  (node) => `${node.id} ${fullName(node)}`,
  ({ id }) => (id.endsWith("]") ? undefined : id),
  fullName,
  ({ id }) => id,
];

/** What the model did to a workflow between two attempts. */
export function changesBetween(
  before: readonly WorkflowNode[],
  after: readonly WorkflowNode[],
): WorkflowChange[] {
  const earlier = pair(before, after);
  const kept = new Set(earlier.values());

  const changes = after.flatMap((now, node): WorkflowChange[] => {
    const was = before[earlier.get(node) ?? -1];
    if (!was) return [{ kind: "added", node, id: now.id, text: `added, with \`${fullName(now)}\`` }];
    const gained = now.after.filter((other) => !was.after.includes(earlier.get(other) ?? -1));
    const lost = was.after.filter((other) => !now.after.some((each) => earlier.get(each) === other));
    const text = [
      fullName(was) !== fullName(now) && `\`${fullName(was)}\` became \`${fullName(now)}\``,
      !isSame(was.arguments ?? {}, now.arguments ?? {}) && "new arguments",
      gained.length > 0 && `now waits for ${idsOf(gained, after)}`,
      lost.length > 0 && `no longer waits for ${idsOf(lost, before)}`,
    ]
      .filter(Boolean)
      .join("; ");
    return text ? [{ kind: "changed", node, id: now.id, text }] : [];
  });
  const removed = before
    .filter((_, node) => !kept.has(node))
    .map((was) => ({ kind: "removed" as const, id: was.id, text: `removed, with \`${fullName(was)}\`` }));
  return [...changes, ...removed];
}

function idsOf(indexes: readonly number[], nodes: readonly WorkflowNode[]): string {
  return indexes.map((node) => `\`${nodes[node]?.id}\``).join(", ");
}

/** Maps the index of each node in `after` to the index of the same node in `before`, if it was there. */
function pair(before: readonly WorkflowNode[], after: readonly WorkflowNode[]): Map<number, number> {
  const earlier = new Map<number, number>();
  for (const keyOf of PAIRING_KEYS) {
    const taken = new Set(earlier.values());
    const free = new Map<string, number>();
    before.forEach((was, node) => {
      if (!taken.has(node) && keyOf(was)) free.set(`${was.kind} ${keyOf(was)}`, node);
    });
    after.forEach((now, node) => {
      const key = `${now.kind} ${keyOf(now)}`;
      const match = earlier.has(node) ? undefined : free.get(key);
      if (match !== undefined && free.delete(key)) earlier.set(node, match);
    });
  }
  return earlier;
}
