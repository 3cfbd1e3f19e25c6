import { isJsonNumber } from "../base/json/numbers.ts";
import { clip } from "../base/text.ts";
import type { LogNotes } from "./log.ts";

const ISO =
  /^(\d{4}[-/]\d\d[-/]\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** As in HTTP and mail: `Fri, 02 Jan 2026 03:04:05 GMT`. */
const MONTH_NAMED =
  /^(?:\w{3}, )?(\d\d? [a-z]{3,9} \d{4}(?: \d\d:\d\d(?::\d\d)?)?)(?: (GMT|UTC|[+-]\d{4}))?$/i;

/** A log's time in epoch milliseconds: from seconds, milli-, micro- or nanoseconds, or ISO text, which is UTC unless it names a zone. */
export function timeOf(value: unknown): number | undefined {
  const isCount = isJsonNumber(value) || (typeof value === "string" && /^\d+(?:\.\d+)?$/.test(value));
  if (isCount) {
    let time = Number(String(value));
    // A smaller number is a duration, or a zero that stands for no time.
    if (!(time >= 1e8 && time < 1e20)) return undefined;
    if (time < 1e11) time *= 1000;
    while (time >= 1e14) time /= 1000;
    return Math.round(time);
  }
  const named = typeof value === "string" && MONTH_NAMED.exec(value);
  if (named) return Date.parse(`${named[1]} ${named[2] ?? "GMT"}`) || undefined;
  const [, day, clock = "00:00", zone = "Z"] = (typeof value === "string" && ISO.exec(value)) || [];
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}` : "Z";
  return (day && Date.parse(`${day.replaceAll("/", "-")}T${clock.replace(",", ".")}${offset}`)) || undefined;
}

/** `timeOf`, with a warning about text that it cannot read. `01/02/2026` may be either of two days. */
export function readTime(value: unknown, notes: Pick<LogNotes, "warn">): number | undefined {
  const time = timeOf(value);
  if (time === undefined && typeof value === "string" && /[1-9]/.test(value)) {
    const form = clip(value, 40)
      .replace(/\d+/g, "n")
      .replace(/[a-z]{2,}/gi, "Aa");
    notes.warn(
      `Times of the form '${form}' were left out. Write them as 2026-01-31T14:00:00Z, or in epoch seconds.`,
    );
  }
  return time;
}
