import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { exportRun, importRun } from "../../lib/contract/run-file.ts";
import { baseUrlSchema, type LocalModel, type RealModel } from "../../lib/events/model.ts";
import { type Timeline, timelineOf } from "../../lib/events/timeline.ts";
import { connectModel } from "../../lib/models/connect.ts";
import type { ModelHandle } from "../../lib/models/handle.ts";
import { connectLocalModel } from "../../lib/models/local/connect.ts";
import { LocalModels } from "../../lib/models/local/models.ts";
import { supportDesk } from "../../lib/samples/support-desk.ts";
import { readSettings } from "../../lib/server/settings.ts";
import { CONDITIONS, MOST_STEPS } from "./conditions.ts";
import { judge } from "./judge.ts";
import { play, story } from "./play.ts";
import { CACHE, findWeights, quit } from "./prepare.ts";
import { printReport, type Row } from "./report.ts";
import { sharingReplies, writeWhole } from "./shared-replies.ts";
import { TASKS } from "./tasks.ts";

const SAMPLING = { temperature: 0, maxOutputTokens: 160 };

const program: Command = new Command("npm run bench:model --")
  .description(
    "Give a real model the support desk's tasks under three policies. A batch that was cut short carries on.",
  )
  .option("--id <name>", "a GGUF model on the hub, or with --base-url a model on that server")
  .option("--base-url <url>", "use this OpenAI-compatible server, with its native tool calling")
  .option("--tasks <count>", "stop after this many tasks", Number, TASKS.length)
  .option("--out <dir>", "where the runs are kept (default: by model, in the cache)")
  .option("--report", "run nothing, and report on the runs in --out")
  .parse();
const options = program.opts<{
  id?: string;
  baseUrl?: string;
  tasks: number;
  out?: string;
  report?: boolean;
}>();
if (!(options.tasks >= 1)) program.error("--tasks needs a number, from 1.");

const fileOf = (folder: string, row: number, condition: string): string =>
  join(folder, `${String(row + 1).padStart(2, "0")}-${condition}.json`);

function readRun(file: string, prompt: string, id?: string): Timeline | undefined {
  if (!existsSync(file)) return undefined;
  const read = importRun(readFileSync(file));
  const timeline = timelineOf(read.ok ? read.run.events : []);
  const { start } = timeline;
  if (start?.prompt === prompt && "id" in start.model && (!id || start.model.id === id)) return timeline;
  return program.error(`${file} is not a run of this batch. Choose another folder with --out.`);
}

async function runBatch(model: RealModel | LocalModel, connected: ModelHandle): Promise<string> {
  const folder = options.out ?? join(CACHE, "runs", model.id.replace(/[^\w.-]/g, "_"));
  const handle = sharingReplies(connected, join(folder, "replies"));
  for (const [row, task] of TASKS.slice(0, options.tasks).entries()) {
    const { prompt } = task;
    console.log(`${row + 1}/${TASKS.length} ${prompt}`);
    // The feedback goes first, so that its runs have the model's true timings and not the cache's.
    for (const { name, policy } of CONDITIONS.toReversed()) {
      const file = fileOf(folder, row, name);
      if (readRun(file, prompt, model.id)) continue;
      const startedAt = Date.now();
      const until = (timeline: Timeline) =>
        (judge(task, timeline).isDone && "once its task was done") ||
        (timeline.steps.length >= MOST_STEPS && `after ${MOST_STEPS} steps`);
      const run = await play({ config: { ...supportDesk, policy }, prompt, model, handle, until });
      if (run.timeline.steps.some(isServerFailure))
        program.error(`${run.timeline.end?.message}\nThe finished runs are kept in ${folder}.`);
      writeWhole(file, exportRun(run));
      const outcome = judge(task, run.timeline).isDone ? "✓" : "✗";
      console.log(
        `  ${outcome} ${name}, ${Math.round((Date.now() - startedAt) / 1000)} s: ${story(run.timeline)}`,
      );
    }
  }
  return folder;
}

/** A reply that meets the output limit is the model's doing, and is kept. */
function isServerFailure({ end }: Timeline["steps"][number]): boolean {
  return end?.type === "model-failed" && end.error.code !== "cut-off";
}

async function runLocally(name: string | undefined): Promise<string> {
  const weights = name ? undefined : findWeights();
  const models = new LocalModels({
    ...readSettings(),
    modelsDir: join(CACHE, "models"),
    modelFile: weights?.path,
  });
  const { id } = await models.fetch(name ?? weights?.name ?? "").catch(({ message }) => quit(message));
  console.log(`Getting ${id} ready…`);
  await models.downloaded(id).catch(({ message }) => quit(message));
  const model: LocalModel = { provider: "local", id, ...SAMPLING };
  return runBatch(model, connectLocalModel(model, models)).finally(() => models.close());
}

async function gatherRuns(): Promise<string> {
  const { baseUrl, id, out, report } = options;
  if (report) return out ?? program.error("--report needs --out.");
  if (!baseUrl) return runLocally(id);
  if (!id || !baseUrlSchema.safeParse(baseUrl).success)
    program.error("Give both --base-url, such as http://localhost:11434/v1, and --id.");
  const model: RealModel = { provider: "openai-compatible", baseUrl, id, timeoutMs: 290_000, ...SAMPLING };
  return runBatch(model, connectModel(model, {}));
}

const folder = await gatherRuns();
printReport(
  TASKS.flatMap((task, row): Row[] => {
    const runs = CONDITIONS.flatMap(({ name }) => readRun(fileOf(folder, row, name), task.prompt) ?? []);
    return runs.length === CONDITIONS.length ? [{ task, runs: runs.map((run) => judge(task, run)) }] : [];
  }),
);
console.log(`Each run is a file in ${folder}, which the Runs screen can import.`);
