import { distance } from "fastest-levenshtein";
import type { Tool } from "../../schema.ts";
import type { Query } from "../scorer.ts";

/** `reason` is set when the score comes from the letters of the name rather than from its meaning. */
export type Candidate = { tool: number; score: number; reason: string | undefined };

/** The best few candidates so far, best first. Each tool keeps its best evidence. */
export class Shortlist {
  readonly candidates: Candidate[] = [];

  constructor(
    private readonly query: Query,
    private readonly tools: readonly Tool[],
    /** The most by which `adjust` can multiply a score. */
    private readonly headroom: number,
    private readonly adjust: (tool: number, score: number, isByLetters: boolean) => number,
  ) {}

  /** Evidence that scores less than this cannot make the list. */
  floor = (): number => {
    const { limit, above = 0 } = this.query;
    const last = this.candidates[limit - 1]?.score ?? 0;
    return Math.max(above, last - 1e-9) / this.headroom;
  };

  offer(tool: number, evidence: number, reason?: string): void {
    const { candidates, query } = this;
    if (evidence <= this.floor() || query.allowed?.has(this.nameOf(tool)) === false) return;
    const candidate = { tool, score: this.adjust(tool, evidence, reason !== undefined), reason };
    const earlier = candidates.findIndex((other) => other.tool === tool);
    if (earlier >= 0) {
      if ((candidates[earlier] as Candidate).score >= candidate.score) return;
      candidates.splice(earlier, 1);
    }
    const place = candidates.findIndex((other) => this.precedes(candidate, other));
    candidates.splice(place < 0 ? candidates.length : place, 0, candidate);
    if (candidates.length > query.limit) candidates.pop();
  }

  /** A tie goes to the closer spelling, then to the alphabet, so the catalog's order never matters. */
  private precedes(first: Candidate, second: Candidate): boolean {
    if (Math.abs(first.score - second.score) > 1e-9) return first.score > second.score;
    const [a, b] = [this.nameOf(first.tool), this.nameOf(second.tool)];
    const closer = distance(this.query.name, a) - distance(this.query.name, b);
    return closer === 0 ? a < b : closer < 0;
  }

  private nameOf(tool: number): string {
    return (this.tools[tool] as Tool).name;
  }
}
