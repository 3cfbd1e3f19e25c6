/** A list with the comma-separated entries of the text added, each once. */
export function withTyped(entries: readonly string[], typed: string): string[] {
  return [
    ...new Set([
      ...entries,
      ...typed
        .split(/[,\n]/)
        .map((entry) => entry.trim())
        .filter(Boolean),
    ]),
  ];
}
