export function firstCodePoints(text: string, count: number): string {
  const head = text.slice(0, count);
  const isPlain = text.length <= count || !/[\ud800-\udfff]/.test(head);
  return isPlain ? head : [...text.slice(0, count * 2)].slice(0, count).join("");
}

/** Shortens text that is quoted back to a model or a person. */
export function clip(text: string, most: number): string {
  const head = firstCodePoints(text, most);
  return head.length < text.length ? `${head}…` : text;
}

/** Cuts text at its pairs of backticks. The parts at odd places stood between them. */
export function splitAtCode(text: string): string[] {
  return text.split(/`([^`\n]+)`/);
}

export function capitalize(text: string): string {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

/** The lower-cased words of a name, split at separators and at changes of case. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

/** A name without its case and separators: `Read_File` gives `readfile`. */
export function squash(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");
}

/**
 * A name or a choice without its case and the separators between its words. Every other sign may carry meaning,
 * so `-date`, `C++`, `_id` and `1.5` stay apart from `date`, `C`, `id` and `15`.
 */
export function withoutStyle(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})[ _.-]{1,2}(?=\p{L})|(?<=\p{L})[ _-](?=\p{N})|(?<=\p{N})[ _-](?=\p{L})/gu, "");
}

// `toLocaleString` builds a formatter on each call, which a chart in motion cannot afford.
let counts: Intl.NumberFormat | undefined;

export function formatCount(count: number): string {
  counts ??= new Intl.NumberFormat("en");
  return counts.format(count);
}

/** The size of a model, in the decimal units that its hub uses. */
export function formatSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

export function percent(share: number): string {
  const isAlmost = (share > 0 && share < 0.0095) || (share > 0.99 && share < 1);
  return `${(100 * share).toFixed(isAlmost ? 1 : 0)}%`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** Enough backticks for Markdown to take all of the text between them as code. */
export function ticksAround(text: string, fewest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(fewest, longest + 1));
}

export function codeBlock(text: string, language = ""): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language}\n${text}\n${ticks}`;
}

/** The words of a list that is written with white space between them. */
export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}
