import { beginsAsCall } from "./formats.ts";
import type { Schemas } from "./source.ts";
import { OPENING, PARTIAL_OPENING } from "./tokens.ts";

const FENCE = "`{1,3}\\w{0,12}\\s{0,4}";
const CERTAIN = new RegExp(`(?:${FENCE})?(?:${OPENING.source})`);
const POSSIBLE = new RegExp(`(?:${FENCE})?(?:${PARTIAL_OPENING.source})?$`);

/** The beginning of a reply is read again with each piece, so one that stays in doubt this long is held. */
const LONGEST_DOUBT = 2000;

/** Streams text until what may be a call begins. The rest waits for the end, when it is known what it was. */
export class HeldText {
  whole = "";
  private held = "";
  private isHolding = false;
  /** The reply does not begin as a call without a token does. */
  private beginsAsProse = false;

  constructor(private readonly schemas: Schemas) {}

  /** Takes a piece, and returns what can be shown now. */
  push(piece: string): string {
    this.whole += piece;
    this.held += piece;
    if (this.isHolding) return "";
    if (!this.beginsAsProse) {
      const isCall = beginsAsCall(this.whole.slice(0, LONGEST_DOUBT), this.schemas);
      this.isHolding = isCall ?? this.whole.length >= LONGEST_DOUBT;
      if (isCall !== false) return "";
      this.beginsAsProse = true;
    }
    const opening = CERTAIN.exec(this.held);
    const safe = this.held.slice(0, (opening ?? POSSIBLE.exec(this.held))?.index);
    this.isHolding = opening !== null;
    this.held = this.held.slice(safe.length);
    return safe;
  }

  /** What has not been shown, without the given stretches of the whole text but for what is `said` in them. */
  release(removed: { start: number; end: number; said?: string }[]): string {
    let rest = "";
    let from = this.whole.length - this.held.length;
    for (const { start, end, said = "" } of removed) {
      rest += this.whole.slice(from, start) + said;
      from = Math.max(from, end);
    }
    rest += this.whole.slice(from);
    this.held = "";
    return removed.length > 0 ? rest.trimEnd() : rest;
  }
}
