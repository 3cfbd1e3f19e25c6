import { clip } from "../base/text.ts";
import { failed, succeeded, type ToolOutcome } from "./outcome.ts";

export function readClock(timezone: string, now: Date): ToolOutcome {
  const format = formatFor(timezone);
  if (!format) return failed(`unknown time zone: ${clip(timezone, 80)} (expected an IANA name)`);
  const part = Object.fromEntries(format.formatToParts(now).map(({ type, value }) => [type, value]));
  return succeeded({
    time: `${part.hour}:${part.minute}:${part.second}`,
    date: `${part.year}-${part.month}-${part.day}`,
    weekday: part.weekday,
    timezone,
    utc: now.toISOString(),
  });
}

function formatFor(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat("en", {
      timeZone,
      hourCycle: "h23",
      weekday: "long",
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
      second: "2-digit",
    });
  } catch {
    // Intl has no other way to say whether it knows a zone or one of its aliases.
    return undefined;
  }
}
