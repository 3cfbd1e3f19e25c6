import { basename } from "node:path";
import { stringifyExact } from "../../base/json/exact.ts";
import { Analysis } from "../../insights/analysis.ts";
import { createJudge, type JudgedConversation } from "../../insights/judge.ts";
import { Sample } from "../../insights/proposals/sample.ts";
import { NoteTaker } from "../../logs/notes.ts";
import { readLogs } from "../../logs/read-log.ts";
import { requireOneStdin } from "../input.ts";
import { describeNotes, logFiles } from "../log-files.ts";
import { escapeControls, printReport } from "../terminal.ts";
import { linesOf } from "./lines.ts";
import { checkOutputs, type Outputs, requireOtherFile, writeOutput } from "./outputs.ts";

export type ReportOptions = Outputs & { workspace?: string; calls?: boolean; json?: boolean };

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
  const read = files.map(({ name, open }) => ({ name, bytes: open(), notes: new NoteTaker() }));
  await analysis.read(readLogs(read));
  const { logs, warnings: notes, ...skipped } = describeNotes(read);
  for (const name of logs) await requireOtherFile(name, options.html, options.propose);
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
    await writeOutput(
      options.html,
      insightsAsHtml({ insights, proposals, logs: logs.map((name) => basename(name)), warnings }),
    );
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

/** Reading waits until the lines are written. Once the reader has gone, it goes on only for the exit code. */
async function printCalls(counted: readonly JudgedConversation[]): Promise<void> {
  if (!process.stdout.writable) return;
  const lines = counted.flatMap(({ calls }) =>
    calls.map(({ call: { id }, model, tool, result, verdict }) => {
      return `${escapeControls(stringifyExact({ id, model, tool, result, verdict }))}\n`;
    }),
  );
  await new Promise((resolve) => process.stdout.write(lines.join(""), resolve));
}
