import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "../base/collections.ts";
import { plural } from "../base/text.ts";
import type { FileNotes } from "../contract/insights.ts";
import { byName, isLogFileName } from "../logs/file-names.ts";
import { CliError } from "./errors.ts";
import { fileError, inputName, requireOneStdin, STDIN, streamInput } from "./input.ts";

export type LogFile = { name: string; open(): AsyncIterable<Uint8Array> };

/** The logs at these paths: files, `-` for standard input, and those in folders at any depth. None is listed twice. */
export async function logFiles(paths: readonly string[]): Promise<LogFile[]> {
  requireOneStdin(...paths);
  const files: LogFile[] = [];
  const seen = new Set<string>();
  const add = (path: string) => files.push({ name: inputName(path), open: () => streamInput(path) });

  /** Whether the path holds a log, or has been listed already. */
  async function visit(path: string, isNamed: boolean): Promise<boolean> {
    try {
      const found = await stat(path);
      const isLog = !found.isDirectory() && (isNamed || (found.isFile() && isLogFileName(path)));
      if (!isLog && !found.isDirectory()) return false;
      // A pipe, as from `<(zcat …)`, has no real path.
      const real = await realpath(path).catch(() => path);
      if (seen.has(real)) return true;
      seen.add(real);
      if (isLog) return add(path) > 0;
      const names = (await readdir(path)).filter((name) => !/^\.git$|^node_modules$/.test(name));
      let hasLogs = false;
      for (const name of names.sort(byName)) hasLogs = (await visit(join(path, name), false)) || hasLogs;
      return hasLogs;
    } catch (error) {
      const isBrokenLink = !isNamed && (error as NodeJS.ErrnoException).code === "ENOENT";
      if (isBrokenLink) return false;
      throw error instanceof CliError ? error : fileError(path, error);
    }
  }

  for (const path of paths) {
    if (path === STDIN) add(path);
    else if (!(await visit(path, true)))
      throw new CliError("not-found", `${path}: This folder has no .json, .jsonl, .csv, .log or .gz file.`);
  }
  return files;
}

const MOST_LISTED = 100;

/** Sums up what was noted of each file. A folder may hold other files too, so one that is no log is refused only if all are. */
export function describeNotes(files: readonly { name: string; notes: FileNotes }[]) {
  const logs = files.filter(({ notes }) => !notes.refusal);
  const warnings = files.flatMap(({ name, notes }) => linesOf(notes).map((line) => `${name}: ${line}`));
  if (logs.length === 0) throw new CliError("invalid-input", warnings[0] ?? "");
  const more = warnings.splice(MOST_LISTED).length;
  if (more > 0) warnings.push(`Left out ${plural(more, "more warning")}.`);
  return {
    logs: logs.map(({ name }) => name),
    warnings,
    skipped: sum(logs.map(({ notes }) => notes.skipped)),
    skippedLines: logs
      .flatMap(({ name, notes }) => notes.skippedLines.map((each) => ({ file: name, ...each })))
      .slice(0, MOST_LISTED),
  };
}

function linesOf({ refusal, skipped, skippedLines, warnings }: FileNotes): string[] {
  if (refusal) return [refusal];
  const more = skipped - skippedLines.length;
  return [
    ...skippedLines.map(({ line, reason }) => `Skipped line ${line}: ${reason}`),
    ...(more > 0 ? [`Skipped ${plural(more, "more line")}.`] : []),
    ...warnings,
  ];
}
