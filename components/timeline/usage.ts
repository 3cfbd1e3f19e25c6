import { formatCount } from "@/lib/base/text.ts";
import type { Step } from "@/lib/events/timeline.ts";

/** The tokens that these steps used, with `~` before an estimate. `undefined` when none reported any. */
export function tokensOf(
  steps: readonly Step[],
  ...kinds: ("inputTokens" | "outputTokens")[]
): string | undefined {
  const usages = steps.flatMap(({ end }) => (end?.type === "step-finished" ? end.usage : []));
  const counts = usages.flatMap((usage) => kinds.flatMap((kind) => usage[kind] ?? []));
  if (counts.length === 0) return undefined;
  return `${usages.some(({ estimated }) => estimated) ? "~" : ""}${formatCount(counts.reduce((sum, count) => sum + count))}`;
}
