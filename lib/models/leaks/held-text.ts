import { OPENING, PARTIAL_OPENING } from "./formats.ts";

const FENCE = "`{1,3}\\w{0,12}\\s{0,4}";
const CERTAIN = new RegExp(`(?:${FENCE})?(?:${OPENING.source})`);
const POSSIBLE = new RegExp(`(?:${FENCE})?(?:${PARTIAL_OPENING.source})?$`);

/** Streams text until what may be a call begins. The rest waits for the end, when it is known what it was. */
export class HeldText {
  whole = "";
  private held = "";
  private isHolding = false;

  get isHoldingAny(): boolean {
    return this.held !== "";
  }

  /** Takes a piece, and returns what can be shown now. */
  push(piece: string): string {
    this.whole += piece;
    this.held += piece;
    if (this.isHolding) return "";
    const opening = CERTAIN.exec(this.held);
    this.isHolding = opening !== null;
    const safe = this.held.slice(0, (opening ?? POSSIBLE.exec(this.held))?.index);
    this.held = this.held.slice(safe.length);
    return safe;
  }

  /** What has not been shown, without the given stretches of the whole text. */
  release(removed: { start: number; end: number }[]): string {
    let rest = "";
    let from = this.whole.length - this.held.length;
    for (const { start, end } of removed) {
      rest += this.whole.slice(from, start);
      from = Math.max(from, end);
    }
    rest += this.whole.slice(from);
    this.held = "";
    return removed.length > 0 ? rest.trimEnd() : rest;
  }
}
