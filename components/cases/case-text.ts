import { clip } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { Case } from "@/lib/workspace/cases.ts";

/** A wrong name or an invented value, in quotes when part of it would not show. */
export function shownName(called: string, most = 120): string {
  return clip(/^$|^\s|\s$|\p{Cc}/u.test(called) ? JSON.stringify(called) : called, most);
}

export function shownLabel(expected: Case["expected"], subject: Subject): string {
  return expected ? expected.join(", ") || `no ${TRAITS[subject].answer}` : "unlabelled";
}

export function whyProposed(proposal: readonly string[], subject: Subject): string {
  return proposal.length > 0
    ? `The retry succeeded with this ${TRAITS[subject].answer}`
    : "The retry's value came from a later lookup, so silence was right";
}
