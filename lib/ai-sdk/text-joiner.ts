import type { LanguageModelV3StreamPart as Part } from "@ai-sdk/provider";

/** Joins the text of several attempts in one stream, from which nothing can be taken back. */
export class TextJoiner {
  private hasSpoken = false;
  private gap = "";
  /** This attempt's text so far, until it is known to be the JSON that was asked for. */
  private withheld: string | undefined;

  constructor(
    private readonly wantsJson: boolean,
    private readonly pass: (part: Part) => void,
  ) {}

  beginAttempt(): void {
    this.gap = this.hasSpoken ? "\n\n" : "";
    this.withheld = this.wantsJson ? "" : undefined;
  }

  emit(part: Part): void {
    if (part.type === "finish") this.release();
    if (part.type === "text-delta") this.say(part);
    else this.pass(part);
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
