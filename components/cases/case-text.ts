import { clip } from "@/lib/base/text.ts";
import type { Case } from "@/lib/workspace/cases.ts";

/** A wrong name, in quotes when part of it would not show. */
export function shownName(called: string, most = 120): string {
  return clip(/^$|^\s|\s$|\p{Cc}/u.test(called) ? JSON.stringify(called) : called, most);
}

export function shownLabel(expected: Case["expected"]): string {
  return expected ? expected.join(", ") || "no tool" : "unlabelled";
}
