import { formatCount, plural } from "@/lib/base/text.ts";
import type { Replay } from "@/lib/contract/insights.ts";

/** What a draft would change, cost first. A bare count of rejections would pass a false alarm off as a catch. */
export function verdictOn({ added, removed }: Pick<Replay, "added" | "removed">) {
  const unanswered = added.blocked - added.worked;
  const more = `This draft rejects ${plural(added.rejected, "more call")}`;
  const fewer = `lets through ${plural(removed.rejected, "call")} that ${removed.rejected === 1 ? "is" : "are"} rejected now`;
  const repairs = `repairs ${plural(added.repaired, "more call")}`;

  let headline = "This draft changes the verdict on none of these calls.";
  if (added.worked > 0) headline = `${more}, of which ${formatCount(added.worked)} had worked.`;
  else if (added.rejected > 0) headline = `${more}, and none that had worked.`;
  else if (added.repaired > 0) headline = `This draft ${repairs}.`;
  else if (removed.rejected > 0) headline = `This draft ${fewer}.`;

  const details = [
    added.rejected > 0 &&
      `It catches ${added.caught > 0 ? plural(added.caught, "more failure") : "no more failures"}.`,
    added.worked > 0 && "A call that had worked is harm prevented, or a false alarm: look before you apply.",
    unanswered > 0 &&
      `For ${formatCount(unanswered)} there is no result, so nobody knows whether they would have worked.`,
    added.rejected > 0 && added.repaired > 0 && `It ${repairs}.`,
    added.repaired > 0 && "A repaired call would run, and a replay cannot say with what result.",
    added.rejected + added.repaired > 0 && removed.rejected > added.repaired && `In all, it ${fewer}.`,
    added.missed > 0 && `It misses ${plural(added.missed, "more failure")}.`,
  ].filter((detail) => detail !== false);

  const hasCost = added.blocked > 0 || added.missed > 0;
  const tone = hasCost ? "warn" : added.caught + added.repaired + removed.blocked > 0 ? "ok" : "neutral";
  return { headline, details: details.join(" "), tone } as const;
}
