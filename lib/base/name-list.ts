import { clip, formatCount } from "./text.ts";

/** A few names for a message, and how many more there are. */
export function nameList(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).map((name) => clip(name, 80));
  const more = names.length - shown.length;
  return more > 0 ? `${shown.join(", ")} and ${formatCount(more)} more` : shown.join(", ");
}
