export function isGlob(text: string): boolean {
  return text.includes("*") || text.includes("?");
}

/** Matches `*` (any run of characters) and `?` (one character). It backtracks to the last star only. */
export function matchesGlob(glob: string, text: string): boolean {
  let inGlob = 0;
  let inText = 0;
  let star = -1;
  let resume = 0;
  while (inText < text.length) {
    if (glob[inGlob] === "*") {
      star = inGlob++;
      resume = inText;
    } else if (glob[inGlob] === "?" || glob[inGlob] === text[inText]) {
      inGlob++;
      inText++;
    } else if (star >= 0) {
      inGlob = star + 1;
      inText = ++resume;
    } else {
      return false;
    }
  }
  while (glob[inGlob] === "*") inGlob++;
  return inGlob === glob.length;
}

/** The names that the entries select, in the entries' order. An entry that names no tool selects nothing. */
export function expandGlobs(entries: readonly string[], names: ReadonlySet<string>): string[] {
  const selected = new Set<string>();
  for (const entry of entries) {
    if (names.has(entry)) selected.add(entry);
    else if (isGlob(entry)) for (const name of names) if (matchesGlob(entry, name)) selected.add(name);
  }
  return [...selected];
}
