import type { Document } from "./document.ts";

/** Gives the line, counted from 1, of an offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) breaks.push(at);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** A value in a parsed text. `at` is where its parser finds it again, and `offset` is where it is written. */
export type Member = { at: number; offset: number };

/** Finds a path's line on demand. Only the objects and lists along the path are read again, each once. */
export function pathLineFinder(
  root: Member,
  membersOf: (at: number) => Map<string, Member>,
  lineAt: (offset: number) => number,
): Document["lineOf"] {
  let known: Map<number, Map<string, Member>> | undefined;
  return (path) => {
    known ??= new Map();
    let found = root;
    for (const key of path) {
      const members = known.get(found.at) ?? membersOf(found.at);
      known.set(found.at, members);
      const next = members.get(String(key));
      if (!next || next.offset < 0) break;
      found = next;
    }
    return lineAt(found.offset);
  };
}
