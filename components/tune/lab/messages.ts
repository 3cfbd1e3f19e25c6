import type { CaseInput, Catalogs, Explanation, Scores } from "@/lib/tuning/lab/scoring.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import type { Vectors } from "@/lib/workspace/message-scores.ts";

export type ToWorker =
  | { type: "load"; cases: LabelledCase[]; catalogs: Catalogs }
  /** Replaces the queue. Work already done on the first policy is kept if it is still wanted. */
  | { type: "score"; policies: ResolvedPolicy[] }
  | { type: "explain"; id: number; probe: CaseInput; policy: ResolvedPolicy; vectors?: Vectors };

export type FromWorker =
  | { type: "progress"; done: number }
  | { type: "scored"; key: string; scores: Scores }
  | { type: "explained"; id: number; explanation: Explanation };
