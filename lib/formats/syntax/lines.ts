/** Gives the line, counted from 1, of an offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) breaks.push(at);
  return (offset) => countBelow(breaks, offset) + 1;
}

/** Only the line breaks of some text: what stands in for it so that later lines keep their numbers. */
export function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

const LONGEST_GAP = 100;

/**
 * Cuts each run of more than 100 blank lines down to 100, since the YAML and CSV parsers spend as long on a
 * blank line as on a full one. A line that holds only `delimiter`s is blank too. `lineAt` takes an offset in
 * the shortened text, and gives the line in the original.
 */
export function shortenGaps(
  source: string,
  delimiter = "",
): { text: string; lineAt(offset: number): number } {
  const cuts: { offset: number; lines: number }[] = [];
  let removed = 0;
  const text = source.replace(new RegExp(`\\n[\\n \\t${delimiter}]+`, "g"), (gap, start: number) => {
    const lines = gap.length > LONGEST_GAP ? lineBreaksOf(gap).length - 1 - LONGEST_GAP : 0;
    if (lines <= 0) return gap;
    const kept = "\n".repeat(LONGEST_GAP) + gap.slice(gap.lastIndexOf("\n"));
    cuts.push({ offset: start - removed + LONGEST_GAP, lines: lines + (cuts.at(-1)?.lines ?? 0) });
    removed += gap.length - kept.length;
    return kept;
  });
  const lineIn = lineFinder(text);
  const offsets = cuts.map(({ offset }) => offset);
  return { text, lineAt: (offset) => lineIn(offset) + (cuts[countBelow(offsets, offset) - 1]?.lines ?? 0) };
}

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
