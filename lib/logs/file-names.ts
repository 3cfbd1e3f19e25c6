/** Whether a file in a folder may be a log, by its name: `a.jsonl`, `b.csv.gz` or a rotated `c.log.1`, but not a hidden one. */
export function isLogFileName(path: string): boolean {
  const name = path.split(/[\\/]/).at(-1) ?? "";
  // Claude Code keeps these beside its sessions.
  if (/\.meta\.json$|^sessions-index\.json$/.test(name)) return false;
  // Parquet cannot be read, but a folder of it should be told so, and not that it is empty.
  return /^[^.].*\.(?:(?:jsonl?|ndjson|csv|tsv|log|parquet)(?:[.-][\d-]+)?|gz)$/i.test(name);
}
