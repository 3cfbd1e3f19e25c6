/** A list with the comma-separated entries of the text added, each once. */
export function withTyped(entries: readonly string[], typed: string): string[] {
  const added = typed.split(/[,\n]/).map((entry) => entry.trim());
  return [...new Set([...entries, ...added.filter(Boolean)])];
}
