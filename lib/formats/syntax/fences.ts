export type Fence = {
  language: string;
  /** The line of the opening fence. */
  line: number;
  /** The block's content, after as many empty lines as keep its line numbers. */
  text: string;
};

const OPENING = /^([ \t]*)(`{3,}|~{3,})[ \t]*([^\s`]*)[^`]*$/;
/** Each block is read behind all the lines above it, so their product is bounded. */
const MOST_PADDING = 20_000_000;

/** The code blocks of Markdown. An indented fence further down is a description inside YAML, and no block. */
export function fencesIn(text: string): Fence[] {
  if (!/^(?:```|~~~)/m.test(text) && !/^(?:```|~~~)/.test(text.trimStart())) return [];
  const lines = text.split("\n");
  const fences: Fence[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, indent = "", marker, language = ""] = OPENING.exec(lines[at] ?? "") ?? [];
    if (!marker) continue;
    if (fences.length * at > MOST_PADDING) return [];
    const closing = new RegExp(`^[ \\t]{0,${indent.length + 1}}${marker}+[ \\t]*$`);
    const line = ++at;
    while (at < lines.length && !closing.test(lines[at] ?? "")) at++;
    const content = lines.slice(line, at).join("\n");
    fences.push({ language: language.toLowerCase(), line, text: "\n".repeat(line) + content });
  }
  return fences;
}
