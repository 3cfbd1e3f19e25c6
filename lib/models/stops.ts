/** The part of a growing text that is sure to come before any of `stops`, and whether one has come. */
export function untilStop(text: string, stops: readonly string[]): { sure: string; isStopped: boolean } {
  const found = stops.map((stop) => text.indexOf(stop)).filter((at) => at >= 0);
  if (found.length > 0) return { sure: text.slice(0, Math.min(...found)), isStopped: true };
  let at = Math.max(0, text.length - Math.max(0, ...stops.map(({ length }) => length)));
  while (at < text.length && !stops.some((stop) => stop.startsWith(text.slice(at)))) at++;
  return { sure: text.slice(0, at), isStopped: false };
}
