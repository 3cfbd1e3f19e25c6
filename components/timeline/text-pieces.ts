const PIECE_LENGTH = 2_000;

/** A fence of a code block, or the blank line before a block that belongs to nothing above it. */
const BOUNDARY = /^ {0,3}(`{3,}|~{3,})(.*)$|\n\n(?=[^\s\d*+>-])/gm;

/** A link's or a footnote's definition, which text anywhere may refer to. */
const DEFINITION = /^\[[^\]\n]{1,200}\]:/m;

/** Cuts long Markdown into pieces that read the same apart. As the text grows, all but the last stay as they are. */
export function piecesOf(text: string): string[] {
  if (text.length <= PIECE_LENGTH || DEFINITION.test(text)) return [text];
  const pieces: string[] = [];
  let start = 0;
  let openFence: string | undefined;
  for (const { 1: fence, 2: after, index } of text.matchAll(BOUNDARY)) {
    if (openFence) {
      if (fence?.startsWith(openFence) && !after?.trim()) openFence = undefined;
    } else if (fence) openFence = fence;
    else if (index - start > PIECE_LENGTH) {
      pieces.push(text.slice(start, index));
      start = index + 2;
    }
  }
  return [...pieces, text.slice(start)];
}
