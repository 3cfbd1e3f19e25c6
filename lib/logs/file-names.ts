import { plural } from "../base/text.ts";

/** Whether a file in a folder may be a log, by its name: `a.jsonl`, `b.csv.gz` or a rotated `c.log.1`, but not a hidden one. */
export function isLogFileName(path: string): boolean {
  const name = path.split(/[\\/]/).at(-1) ?? "";
  // Claude Code keeps these beside its sessions.
  if (/\.meta\.json$|^sessions-index\.json$/.test(name)) return false;
  // Parquet cannot be read, but a folder of it should be told so, and not that it is empty.
  return /^[^.].*\.(?:(?:jsonl?|ndjson|csv|tsv|log|parquet)(?:[.-][\d-]+)?|gz)$/i.test(name);
}

/** The order in which a folder is read, with `part-2` before `part-10`. */
export function byName(first: string, second: string): number {
  const sortable = (path: string) =>
    path.replaceAll("/", "\0").replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return sortable(first) < sortable(second) ? -1 : 1;
}

/** The name of a log that is made of these files. */
export function nameOfLog([first = "log", ...others]: readonly string[]): string {
  return first.slice(-400) + (others.length > 0 ? ` and ${plural(others.length, "more file")}` : "");
}
