/** RE2's `\b` knows only ASCII: it finds "ber" in "über", and never finds "café". This takes its place. */
const NOT_WORD = String.raw`[^\pL\pM\pN_]`;
const START = `(?:^|${NOT_WORD})`;
const END = `(?:$|${NOT_WORD})`;
const SPACE = String.raw`\s+`;
const APOSTROPHE = "['’]";

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}_]/u;
/** Scripts that put no spaces between words, or that join particles to them. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;

function needsBoundary(edge = ""): boolean {
  return WORD_CHARACTER.test(edge) && !UNSPACED.test(edge);
}

export function tidyKeyword(keyword: string): string {
  return keyword.normalize().trim().replace(/\s+/g, " ").replaceAll("’", "'");
}

/** The pattern that finds a word or phrase whole. Its one group holds the keyword without its surroundings. */
export function keywordPattern(keyword: string): string {
  const tidy = tidyKeyword(keyword);
  const characters = [...tidy];
  const body = tidy
    .replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")
    .replaceAll(" ", SPACE)
    .replaceAll("'", APOSTROPHE);
  return `${needsBoundary(characters[0]) ? START : ""}(${body})${needsBoundary(characters.at(-1)) ? END : ""}`;
}

/** The keyword that a pattern was made from, if it was. */
export function keywordOf(pattern: string): string | undefined {
  const keyword = pattern
    .slice((pattern.startsWith(START) ? START.length : 0) + 1, -1 - (pattern.endsWith(END) ? END.length : 0))
    .replace(/\\s\+|\['’\]|\\(.)/g, (token, escaped?: string) => escaped ?? (token === SPACE ? " " : "'"));
  return keyword && keywordPattern(keyword) === pattern ? keyword : undefined;
}

/** A rule's patterns, parted into those that stand for keywords and the rest. */
export function splitPatterns(sources: readonly string[]): { keywords: string[]; patterns: string[] } {
  return {
    keywords: sources.flatMap((source) => keywordOf(source) ?? []),
    patterns: sources.filter((source) => keywordOf(source) === undefined),
  };
}
