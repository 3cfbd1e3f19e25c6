import type { InventedValue, KnownValue, Ranking, Rejected } from "../validator/schema.ts";

// How the screens and the exports read what the `values` and `rules` gates found.

/** Scores against a threshold, of tools or of known values. */
export type Scores = Pick<Ranking, "threshold" | "candidates" | "withheld"> & Partial<Ranking>;

/** A verdict that only waits for a person. It is no mistake of the model's. */
export function asksApproval(verdict: { code?: Rejected["code"] } | undefined): boolean {
  return verdict?.code === "needs-approval";
}

/** The scores of the known values, and how many the model got: `list` and `bare` feedback send none. */
export function valueScores(
  { candidates, threshold, suggested }: InventedValue,
  feedback: string,
): { ranking: Scores; suggested: number } {
  const withheld = suggested > 0 && !feedback.includes(candidates[0]?.description ?? "");
  return { ranking: { candidates, threshold, withheld }, suggested: withheld ? 0 : suggested };
}

/** Who gave a reference, such as "the result of find_order". */
export function speakerOf({ source }: KnownValue): string {
  if (!source) return "the model, in an earlier call that created it";
  if (source.role === "tool") return source.tool ? `the result of ${source.tool}` : "a tool's result";
  return source.role === "user" ? "the user" : "the instructions";
}
