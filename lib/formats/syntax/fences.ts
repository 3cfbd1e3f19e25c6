export type Fence = {
  language: string;
  /** The line of the opening fence. */
  line: number;
  /** The block's content, after as many empty lines as keep its line numbers. */
  text: string;
};

const FENCE_LINE = /^([ \t]*)(`{3,}|~{3,})(.*)$/s;
/** Each block is padded with the lines above it, so the count of blocks times lines needs a limit. */
const MOST_PADDING = 20_000_000;

/** The code blocks of Markdown. Text with only indented fences has none: those are in a YAML description. */
export function fencesIn(text: string): Fence[] {
  if (!/^(?:```|~~~)/m.test(text) && !/^(?:```|~~~)/.test(text.trimStart())) return [];
  const lines = text.split("\n");
  const fences: Fence[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, indent = "", marker, info = ""] = FENCE_LINE.exec(lines[at] ?? "") ?? [];
    if (!marker || info.includes("`")) continue;
    if (fences.length * at > MOST_PADDING) return [];
    const [language = ""] = info.trim().split(/\s/, 1);
    const line = ++at;
    while (at < lines.length && !closes(lines[at] ?? "", indent, marker)) at++;
    const content = lines.slice(line, at).join("\n");
    fences.push({ language: language.toLowerCase(), line, text: "\n".repeat(line) + content });
  }
  return fences;
}

function closes(line: string, openingIndent: string, openingMarker: string): boolean {
  const [, indent = "", marker = "", rest = ""] = FENCE_LINE.exec(line) ?? [];
  return marker.startsWith(openingMarker) && indent.length <= openingIndent.length + 1 && rest.trim() === "";
}
