import { plural } from "../../../base/text.ts";
import { RECENT_CALLS } from "../../../conversation/conversation.ts";
import type { Tool } from "../../schema.ts";

/** A small boost for tools that were called lately, and for others in their group. */
type RecentUsage = {
  factor(tool: Tool): number;
  reasons(tool: Tool): string[];
  /** The largest factor. */
  most: number;
};

/** Small on purpose: recent calls break near ties, and decide nothing else. */
const FOR_TOOL = 0.04;
const FOR_GROUP = 0.03;

const NO_USAGE: RecentUsage = { factor: () => 1, reasons: () => [], most: 1 };

export function recentUsageOf(
  recent: readonly string[] | undefined,
  byName: ReadonlyMap<string, Tool>,
  weight: number,
): RecentUsage {
  const used =
    Array.isArray(recent) && weight > 0
      ? recent.slice(-RECENT_CALLS).flatMap((name) => byName.get(name) ?? [])
      : [];
  if (used.length === 0) return NO_USAGE;
  const calls = (tool: Tool): number => used.filter((each) => each === tool).length;
  const groupCalls = ({ group }: Tool): number =>
    group ? used.filter((each) => each.group === group).length : 0;
  return {
    most: 1 + weight * (FOR_TOOL + FOR_GROUP),
    factor: (tool) => 1 + (weight * (FOR_TOOL * calls(tool) + FOR_GROUP * groupCalls(tool))) / used.length,
    reasons(tool) {
      if (calls(tool) > 0) return [`called ${plural(calls(tool), "time")} lately`];
      return groupCalls(tool) > 0 ? [`its group, ${tool.group}, was used lately`] : [];
    },
  };
}
