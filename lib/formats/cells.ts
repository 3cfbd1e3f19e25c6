/** The list in a cell. Trimming comes after, as a separator that starts with `\s*` takes quadratic time. */
export function itemsIn(cell: string, separator: RegExp): string[] {
  return cell
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Yes or no as people write it in a cell, or nothing for any other text. */
export function booleanIn(cell: string): boolean | undefined {
  if (/^(?:true|yes|y|x|1)$/i.test(cell)) return true;
  return /^(?:false|no|n|0)$/i.test(cell) ? false : undefined;
}

export function withoutBackticks(cell: string): string {
  return cell.replace(/^`(.+)`$/, "$1");
}
