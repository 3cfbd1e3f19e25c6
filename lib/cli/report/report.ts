import { basename } from "node:path";
import { stringifyExact } from "../../base/json/exact.ts";
import { plural } from "../../base/text.ts";
import { FormatError } from "../../formats/failure.ts";
import { Analysis, type Counted } from "../../insights/analysis.ts";
import { NoteTaker } from "../../insights/intake.ts";
import { createJudge } from "../../insights/judge.ts";
import { Sample } from "../../insights/proposals/sample.ts";
import { readLog } from "../../logs/read-log.ts";
import { CliError } from "../errors.ts";
import { requireOneStdin } from "../input.ts";
import { describeNotes, type LogFile, logFiles } from "../log-files.ts";
import { escapeControls, printReport } from "../terminal.ts";
import { linesOf } from "./lines.ts";
import { checkOutputs, type Outputs, requireOtherFile, writeOutput } from "./outputs.ts";

export type ReportOptions = Outputs & { workspace?: string; calls?: boolean; json?: boolean };

const MOST_WARNINGS = 100;

// Start-up counts towards a report's time, so what only an option needs is loaded for that option.
export async function report(paths: string[], options: ReportOptions): Promise<void> {
  requireOneStdin(...paths, options.workspace);
  const files = await logFiles(paths);
  const setup =
    options.workspace === undefined
      ? undefined
      : await (await import("./setup.ts")).readSetup(options.workspace);
  await checkOutputs(options, setup?.isWorkspaceFile);

  const sample = new Sample();
  const judge = createJudge(setup?.workspace ?? { tools: [] }, {
    embed: setup?.embed,
    isBrief: !options.calls,
  });
  const analysis = new Analysis(judge, async (counted) => {
    if (options.propose !== undefined) for (const { conversation } of counted) sample.add(conversation);
    if (options.calls) await printCalls(counted);
  });
  const { logs, warnings: notes, ...skipped } = await readAll(files, analysis, options);
  const insights = await analysis.finish();
  const warnings = [...(setup?.warnings ?? []), ...notes];

  const proposed =
    options.propose === undefined
      ? undefined
      : await (await import("./setup.ts")).proposeFor(sample.conversations, setup);
  const proposals = proposed?.proposals;
  if (proposed) await writeOutput(options.propose as string, proposed.file);
  if (options.html !== undefined) {
    const { insightsAsHtml } = await import("../../reports/html/insights-page.ts");
    await writeOutput(options.html, insightsAsHtml({ insights, proposals, logs, warnings }));
  }
  printReport(
    {
      ok: insights.failed + insights.rejected === 0,
      fields: { ...insights, proposals, ...skipped },
      warnings,
      lines: () => (options.calls ? [] : linesOf(insights, proposals, options)),
    },
    { json: options.json && !options.calls },
  );
}

/** A folder may hold other files too, so one that is no log is refused only if none is. */
async function readAll(files: readonly LogFile[], analysis: Analysis, options: ReportOptions) {
  const [logs, warnings]: [string[], string[]] = [[], []];
  const skippedLines: { file: string; line: number; reason: string }[] = [];
  let skipped = 0;
  for (const { name, open } of files) {
    const notes = new NoteTaker();
    try {
      await analysis.read(readLog(open(), notes));
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      warnings.push(`${name}: ${error.message}`);
      continue;
    }
    await requireOtherFile(name, options.html, options.propose);
    logs.push(basename(name));
    skipped += notes.skipped;
    skippedLines.push(...notes.skippedLines.map((each) => ({ file: name, ...each })));
    warnings.push(...describeNotes(name, notes));
  }
  if (logs.length === 0) throw new CliError("invalid-input", warnings[0] ?? "");
  const more = warnings.splice(MOST_WARNINGS).length;
  if (more > 0) warnings.push(`Left out ${plural(more, "more warning")}.`);
  return { logs, warnings, skipped, skippedLines: skippedLines.slice(0, MOST_WARNINGS) };
}

/** Reading waits until the lines are written. Once the reader has gone, it goes on only for the exit code. */
async function printCalls(counted: readonly Counted[]): Promise<void> {
  if (!process.stdout.writable) return;
  const lines = counted.flatMap(({ calls }) =>
    calls.map(({ call: { id }, model, tool, result, verdict }) => {
      return `${escapeControls(stringifyExact({ id, model, tool, result, verdict }))}\n`;
    }),
  );
  await new Promise((resolve) => process.stdout.write(lines.join(""), resolve));
}
