import type { LogNotes } from "./log.ts";

const MOST_LISTED = 20;

const kindOf = (warning: string): string => warning.replace(/^Line \d+: /, "");

/** Keeps what is noted of one file: each format and each kind of warning once, and the first skipped lines. */
export class NoteTaker implements LogNotes {
  readonly formats: string[] = [];
  readonly warnings: string[] = [];
  skippedLines: { line: number; reason: string }[] = [];
  skipped = 0;
  /** Why the file is no log. */
  refusal?: string;

  format(name: string): void {
    if (!this.formats.includes(name)) this.formats.push(name);
  }

  skip(line: number, reason: string): void {
    if (++this.skipped <= MOST_LISTED) this.skippedLines.push({ line, reason: kindOf(reason) });
  }

  warn(message: string): void {
    const isKnown = this.warnings.some((each) => kindOf(each) === kindOf(message));
    if (!isKnown && this.warnings.length < MOST_LISTED) this.warnings.push(message);
  }

  /** Takes back the lines that were skipped for this reason. */
  unskip(reason: string): void {
    const kept = this.skippedLines.filter((each) => each.reason !== reason);
    this.skipped -= this.skippedLines.length - kept.length;
    this.skippedLines = kept;
  }

  /** A file that is no log gets one message, and none for its lines. Damage to its gzip may be the cause. */
  refuse(reason: string): void {
    const isDamaged = this.warnings.splice(0).some((warning) => warning.startsWith("The gzip"));
    this.refusal = isDamaged ? "The gzip file is cut off or damaged, and nothing could be read." : reason;
    [this.skipped, this.skippedLines] = [0, []];
  }
}
