import { formatCount, plural } from "@/lib/base/text.ts";
import type { Replay } from "@/lib/contract/insights.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";

/** Whether the draft mends calls that the saved workspace does not, such as by a new alias. */
export function addsRepairs(saved: Workspace, drafted: Workspace): boolean {
  const [was, now] = [resolvePolicy(saved.policy), resolvePolicy(drafted.policy)];
  const aliasesIn = ({ tools }: Workspace) => tools.flatMap(({ aliases }) => aliases ?? []);
  const known = new Set(aliasesIn(saved));
  return (
    (now.repairArguments && !was.repairArguments) ||
    (now.repairNames && (!was.repairNames || aliasesIn(drafted).some((alias) => !known.has(alias))))
  );
}

/** What a draft would change, cost first. A bare count of rejections would pass a false alarm off as a catch. */
export function verdictOn({ added, removed }: Pick<Replay, "added" | "removed">, repairs = false) {
  const unanswered = added.blocked - added.worked;
  const more = `This draft rejects ${plural(added.rejected, "more call")}`;
  const fewer = `lets through ${plural(removed.rejected, "call")} that ${removed.rejected === 1 ? "is" : "are"} rejected now`;

  let headline = "This draft changes the verdict on none of these calls.";
  if (added.worked > 0) headline = `${more}, of which ${formatCount(added.worked)} had worked.`;
  else if (added.rejected > 0) headline = `${more}, and none that had worked.`;
  else if (removed.rejected > 0) headline = `This draft ${fewer}.`;

  const details = [
    added.rejected > 0 &&
      `It catches ${added.caught > 0 ? plural(added.caught, "more failure") : "no more failures"}.`,
    added.worked > 0 && "A call that had worked is harm prevented, or a false alarm: look before you apply.",
    unanswered > 0 &&
      `For ${formatCount(unanswered)} there is no result, so nobody knows whether they would have worked.`,
    added.rejected > 0 && removed.rejected > 0 && `It also ${fewer}.`,
    removed.caught > 0 &&
      `Of those let through, ${formatCount(removed.caught)} had failed as they were sent.`,
    removed.caught > 0 &&
      repairs &&
      "One that the draft repairs would run as repaired, which a replay cannot try.",
  ].filter((detail) => detail !== false);

  const hasCost = added.blocked > 0 || (removed.caught > 0 && !repairs);
  const tone = hasCost ? "warn" : added.caught + removed.blocked > 0 ? "ok" : "neutral";
  return { headline, details: details.join(" "), tone } as const;
}
