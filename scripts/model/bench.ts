import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { scoreRun } from "../../lib/compare/score-run.ts";
import { exportRun, importRun } from "../../lib/contract/run-file.ts";
import { baseUrlSchema, type RealModel } from "../../lib/events/model.ts";
import { type Timeline, timelineOf } from "../../lib/events/timeline.ts";
import { connectModel } from "../../lib/models/connect.ts";
import { PROMPTS, runCell, STYLES, type Style } from "./batch.ts";
import { withExamples } from "./examples.ts";
import type { Played } from "./play.ts";
import { CACHE } from "./prepare.ts";
import { printReport } from "./report.ts";
import { startServer } from "./server.ts";
import { sharingReplies, writeWhole } from "./shared-replies.ts";

const MOST_OUTPUT_TOKENS = 64;

const program: Command = new Command("npm run bench:model --")
  .description("Compare the feedback styles on a real model. A batch that was cut short carries on.")
  .option("--base-url <url>", "use this OpenAI-compatible server, rather than start llama-server")
  .option("--id <name>", "the model's name on that server")
  .addOption(new Option("--styles <names...>", "compare only these").choices(STYLES))
  .option("--out <dir>", "where the runs are kept (default: by model, in the cache)")
  .option("--report", "run nothing, and report on the runs in --out")
  .parse();
const options = program.opts<{
  baseUrl?: string;
  id?: string;
  styles?: Style[];
  out?: string;
  report?: boolean;
}>();
const styles = STYLES.filter((style) => options.styles?.includes(style) ?? true);

const fileOf = (folder: string, row: number, column: number): string =>
  join(folder, `${String(row + 1).padStart(2, "0")}-${styles[column]}.json`);

/** The runs of a prompt, if every style has one. */
function readRow(folder: string, row: number): Timeline[] | undefined {
  const files = styles.map((_, column) => fileOf(folder, row, column));
  if (!files.every(existsSync)) return undefined;
  return files.map((file) => {
    const read = importRun(readFileSync(file));
    const timeline = read.ok ? timelineOf(read.run.events) : undefined;
    if (timeline && timeline.start?.prompt === PROMPTS[row]?.prompt) return timeline;
    return program.error(`${file} is not a run of this batch. Choose another folder with --out.`);
  });
}

async function runBatch(served: RealModel): Promise<string> {
  const model: RealModel = {
    ...served,
    protocol: "text",
    temperature: 0,
    maxOutputTokens: MOST_OUTPUT_TOKENS,
  };
  const folder = options.out ?? join(CACHE, "runs", model.id.replace(/[^\w.-]/g, "_"));
  const handle = withExamples(sharingReplies(connectModel(model, {}), join(folder, "replies")));
  for (const [row, { prompt, expected }] of PROMPTS.entries()) {
    const before = readRow(folder, row)?.[0]?.start?.model;
    if (before && "id" in before && before.id === model.id) continue;
    if (before) program.error(`${folder} holds another model's runs. Choose another folder with --out.`);
    const runs: Played[] = [];
    for (const style of styles) runs.push(await runCell(model, handle, row, style));
    const broken = runs.find(({ timeline }) => timeline.steps.some(isServerFailure));
    if (broken) program.error(`${broken.timeline.end?.message}\nThe finished prompts are kept in ${folder}.`);
    for (const [column, run] of runs.entries()) writeWhole(fileOf(folder, row, column), exportRun(run));
    const calls = runs.map(({ timeline }) => scoreRun(timeline, expected).called.join(" → ") || "no call");
    console.log(`${row + 1}/${PROMPTS.length} ${prompt}\n    ${[...new Set(calls)].join("\n    ")}`);
  }
  return folder;
}

/** A reply that meets the output limit is the model's doing, and is kept. */
function isServerFailure({ end }: Timeline["steps"][number]): boolean {
  return end?.type === "model-failed" && end.error.code !== "cut-off";
}

async function gatherRuns(): Promise<string> {
  const { baseUrl, id, out, report } = options;
  if (report) return out ?? program.error("--report needs --out.");
  if (!baseUrl && !id) {
    const server = await startServer();
    return runBatch(server.model).finally(server.stop);
  }
  if (!baseUrl || !id || !baseUrlSchema.safeParse(baseUrl).success) {
    program.error("Give both --base-url, such as http://localhost:11434/v1, and --id.");
  }
  return runBatch({ provider: "openai-compatible", baseUrl, id, timeoutMs: 290_000 });
}

const folder = await gatherRuns();
printReport(
  styles,
  PROMPTS.flatMap(({ expected }, row) => {
    const runs = readRow(folder, row);
    return runs ? [{ expected, runs }] : [];
  }),
);
console.log(`Each run is a file in ${folder}, which the Runs screen can import.`);
