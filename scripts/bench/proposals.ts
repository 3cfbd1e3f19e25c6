import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { sum } from "../../lib/base/collections.ts";
import { seededRandom } from "../../lib/base/random.ts";
import { formatCount } from "../../lib/base/text.ts";
import { createJudge } from "../../lib/insights/judge.ts";
import { withProposals } from "../../lib/insights/proposals/apply.ts";
import { propose } from "../../lib/insights/proposals/propose.ts";
import { replay } from "../../lib/insights/proposals/trial.ts";
import type { LoggedConversation } from "../../lib/logs/log.ts";
import { NoteTaker } from "../../lib/logs/notes.ts";
import { readLog } from "../../lib/logs/read-log.ts";
import { workspaceSchema } from "../../lib/workspace/schema.ts";
import { judgeTargets, printTable, type Suite, type Target } from "./report.ts";

const EMPTY = workspaceSchema.parse({ name: "Empty", tools: [] });
const SHUFFLES = 3;

const pathOf = (data: string, name: string) => join(data, `logs/${name}.jsonl.gz`);

async function read(path: string): Promise<LoggedConversation[]> {
  const all: LoggedConversation[] = [];
  for await (const batch of readLog(createReadStream(path), new NoteTaker())) all.push(...batch);
  return all;
}

/** What the proposals from some conversations do to the others' calls, among those that the defaults accept. */
async function tryOn(log: readonly LoggedConversation[], isTried: (place: number) => boolean) {
  const found = await propose(
    log.filter((_, place) => !isTried(place)),
    EMPTY,
  );
  const before = await createJudge(EMPTY).judgeAll(log.filter((_, place) => isTried(place)));
  const { caught, worked } = await replay(before, withProposals(EMPTY, found));
  const results = before.flatMap(({ calls }) =>
    calls.flatMap(({ verdict, result }) => (verdict.ok ? result : [])),
  );
  const [failed, good] = ["error", "ok"].map(
    (result) => results.filter((each) => each === result).length,
  ) as [number, number];
  return { proposals: found.length, caught: caught.length, failed, blocked: worked.length, good };
}

/** Each part is tried under the proposals from all the other parts, and the parts' counts are added up. */
async function crossTry(what: string, log: readonly LoggedConversation[], parts: readonly unknown[]) {
  const trials: Awaited<ReturnType<typeof tryOn>>[] = [];
  for (const part of new Set(parts)) trials.push(await tryOn(log, (place) => parts[place] === part));
  const total = (key: keyof (typeof trials)[number]) => sum(trials.map((trial) => trial[key]));
  const share = (label: string, hits: number, all: number) => ({
    what: `${what}: ${label}`,
    from: `${formatCount(hits)} of ${formatCount(all)}`,
    measured: (100 * hits) / all,
    unit: "%",
  });
  const targets: Target[] = [
    { ...share("failures stopped", total("caught"), total("failed")), atLeast: 55 },
    { ...share("good calls blocked", total("blocked"), total("good")), atMost: 1 },
  ];
  const rows =
    trials.length > 2
      ? []
      : trials.map(({ proposals, caught, failed, blocked, good }) => [
          what,
          String(proposals),
          `${((100 * caught) / failed).toFixed(0)}%`,
          `${((100 * blocked) / good).toFixed(2)}%`,
        ]);
  return { targets, rows };
}

/** The same calls, each with the result of some other call. */
function withShuffledResults(log: readonly LoggedConversation[], seed: number): LoggedConversation[] {
  const results = log.flatMap(({ messages }) => messages.filter((message) => message.role === "tool"));
  const texts = seededRandom(seed).shuffled(results.map(({ text }) => text));
  return log.map((each) => ({
    ...each,
    messages: each.messages.map((message) =>
      message.role === "tool" ? { ...message, text: texts.pop() ?? "" } : message,
    ),
  }));
}

export const proposals: Suite = {
  name: "proposals",
  title: "What the changes mined from one part of a log stop and wrongly refuse in another",
  needs: "data",
  async run(data) {
    const path = pathOf(data, "home-assistant");
    const log = await read(path);
    const lines = gunzipSync(readFileSync(path)).toString().trim().split("\n");
    // Each task was run five times, and its name ends in the run's number.
    const tasks = lines.map((line): string => JSON.parse(line).metadata.task.replace(/-\d+$/, ""));
    const models = log.map(({ model }) => model);
    const everyOther = (keys: readonly unknown[]) => {
      const sorted = [...new Set(keys)].sort();
      return keys.map((key) => sorted.indexOf(key) % 2);
    };
    const splits = [
      await crossTry(
        "Alternate lines",
        log,
        log.map((_, place) => place % 2),
      ),
      await crossTry(
        "First and second half",
        log,
        log.map((_, place) => place < log.length / 2),
      ),
      await crossTry("Alternate tasks", log, everyOther(tasks)),
      await crossTry("Each model from the other ten", log, models),
    ];
    const groups = everyOther(models);
    for (const group of [0, 1]) {
      const own = log.filter((_, place) => groups[place] === group);
      const what = `Alternate lines of ${new Set(own.map(({ model }) => model)).size} models`;
      splits.push(
        await crossTry(
          what,
          own,
          own.map((_, place) => place % 2),
        ),
      );
    }
    // Five or six models do not make most of the mistakes of the others, so this is shown and has no target.
    const byModels = await crossTry("Alternate models", log, everyOther(models));
    printTable(
      ["Home Assistant, each half", "Proposals", "Failures stopped", "Good calls blocked"],
      [...splits, byModels].flatMap(({ rows }) => rows),
    );

    const titles: string[][] = [];
    let byChance = 0;
    for (const name of ["home-assistant", "tau-airline", "workbench"]) {
      const whole = await read(pathOf(data, name));
      for (const { title, trial } of await propose(whole, EMPTY))
        titles.push([`${name}: ${title}`, String(trial.caught + trial.repaired), String(trial.worked)]);
      for (let seed = 0; seed < SHUFFLES; seed++)
        byChance += (await propose(withShuffledResults(whole, seed), EMPTY)).length;
    }
    printTable(["From each whole log", "Caught in its trial", "Blocked"], titles);
    const shuffled = {
      what: "Proposals from the three logs with shuffled results",
      from: `${3 * SHUFFLES} shuffles`,
      unit: "",
    };
    return judgeTargets([
      ...splits.flatMap(({ targets }) => targets),
      { ...shuffled, measured: byChance, atMost: 0 },
    ]);
  },
};
