import type { LanguageModelV3StreamPart as Part } from "@ai-sdk/provider";

type TextEnd = Extract<Part, { type: "text-end" }> & {
  citations?: { startIndex?: number; endIndex?: number }[];
};

const GAP = "\n\n";

/** Joins the text of several attempts in one stream, from which nothing can be taken back. */
export class TextJoiner {
  private hasSpoken = false;
  private gap = "";
  /** The open block that begins with the gap. */
  private gapIn: string | undefined;
  /** This attempt's text so far, until it is known to be the JSON that was asked for. */
  private withheld: string | undefined;

  constructor(
    private readonly wantsJson: boolean,
    private readonly pass: (part: Part) => void,
  ) {}

  beginAttempt(): void {
    this.gap = this.hasSpoken ? GAP : "";
    this.withheld = this.wantsJson ? "" : undefined;
  }

  emit(part: Part): void {
    if (part.type === "finish") this.release();
    if (part.type === "text-delta") this.say(part);
    else if (part.type === "text-end" && part.id === this.gapIn) this.endAfterGap(part);
    else this.pass(part);
  }

  /** Citations count characters from the start of their block. */
  private endAfterGap(part: TextEnd): void {
    this.gapIn = undefined;
    const citations = part.citations?.map((each) => ({
      ...each,
      ...(each.startIndex !== undefined && { startIndex: each.startIndex + GAP.length }),
      ...(each.endIndex !== undefined && { endIndex: each.endIndex + GAP.length }),
    }));
    this.pass({ ...part, ...(citations && { citations }) });
  }

  private say(part: Extract<Part, { type: "text-delta" }>): void {
    let { delta } = part;
    if (this.withheld !== undefined) {
      // Words before a rejected call would spoil the JSON that a later attempt writes.
      delta = this.withheld + delta;
      this.withheld = /^\s*[[{]/.test(delta) ? undefined : delta;
      if (this.withheld !== undefined) return;
    }
    this.pass({ ...part, delta: this.gap + delta });
    if (this.gap) this.gapIn = part.id;
    this.hasSpoken = true;
    this.gap = "";
  }

  private release(): void {
    if (!this.withheld) return;
    const id = "withheld";
    this.pass({ type: "text-start", id });
    this.pass({ type: "text-delta", id, delta: this.withheld });
    this.pass({ type: "text-end", id });
  }
}
