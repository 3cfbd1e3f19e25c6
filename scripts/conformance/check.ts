import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { formatCount } from "../../lib/base/text.ts";

export type Report = {
  /** The figures, one line each. */
  figures: string[];
  /** Each of these fails the command. */
  disagreements: string[];
  /** Known shortfalls, shown with `--verbose`. */
  notes?: string[];
};

export type Check = {
  title: string;
  /** The folder or file that it reads, within the data directory. */
  folder: string;
  run(folder: string): Report | Promise<Report>;
};

/** The JSON files of a folder, parsed, by name. */
export function readJsonFiles<Content>(folder: string): [name: string, content: Content][] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => [name, JSON.parse(readFileSync(join(folder, name), "utf8"))]);
}

export function share(part: number, whole: number): string {
  const percent = whole === 0 ? 0 : Math.floor((1000 * part) / whole) / 10;
  return `${formatCount(part)} of ${formatCount(whole)} (${percent}%)`;
}
