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

/** Only the line breaks of some text: what stands in for it so that later lines keep their numbers. */
export function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]+/g, "");
}
