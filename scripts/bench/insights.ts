import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { seededRandom } from "../../lib/base/random.ts";
import type { InsightsReply, Replay } from "../../lib/contract/insights.ts";
import {
  elapsed,
  growth,
  judgeTargets,
  printTable,
  rounded,
  type Suite,
  type Target,
  takeTurns,
} from "./report.ts";
import { watchingHealth } from "./support/health.ts";
import { createWorkspace, type Server, STORAGES, type Storage, withServer } from "./support/server.ts";

const SIZES = { usual: 10_000, large: 1_000_000 };
const CALLS_EACH = 10;
const YEAR_SECONDS = 365 * 86_400;

const TOOLS = Array.from({ length: 30 }, (_, at) => ({ name: `set_device_${at}` }));
const WORDS = "lamp fan heater blind valve lock radio oven pump gate".split(" ");

/** A year of calls by 10 models to 30 tools. One in twenty fails, in one of 3,000 ways. */
function* linesOf(calls: number): Generator<Uint8Array> {
  const random = seededRandom("insights");
  const word = () => WORDS[random.below(WORDS.length)];
  for (let talk = 0; talk < calls / CALLS_EACH; talk++) {
    const steps = Array.from({ length: CALLS_EACH }, (_, step) => {
      const id = `call_${String(talk * CALLS_EACH + step).padStart(16, "0")}`;
      const called = {
        name: TOOLS[random.below(TOOLS.length)]?.name,
        arguments: `{"level":${step},"${word()}":true}`,
      };
      const content = random.below(20) === 0 ? `Error: a ${word()}s fault near the ${word()}s` : "Done";
      return [
        { role: "assistant", tool_calls: [{ id, function: called }] },
        { role: "tool", tool_call_id: id, content },
      ];
    });
    const body = {
      model: `model-${random.below(10)}`,
      created: 1_760_000_000 + random.below(YEAR_SECONDS),
      messages: [{ role: "user", content: `Scene ${talk}` }, ...steps.flat()],
    };
    yield Buffer.from(`${JSON.stringify(body)}\n`);
  }
}

type Site = { server: Server; path: string };

async function fill(server: Server, storage: Storage, calls: number): Promise<Site> {
  const path = `/workspaces/${await createWorkspace(server, { tools: TOOLS })}`;
  const body = new Blob([...linesOf(calls)] as BlobPart[]);
  await (await fetch(`${server.url}/api${path}/logs`, { method: "POST", body })).text();
  const stored = await server.api<InsightsReply>(`${path}/insights`);
  if (stored.calls !== calls) throw new Error(`The server has ${stored.calls} calls of ${calls}`);
  // PostgreSQL does this by itself within a minute of such a load. SQLite never does.
  if (storage === "PostgreSQL")
    await sql`vacuum analyze logged_calls, logged_conversations, call_counts`.execute(server.db);
  return { server, path };
}

const VIEWS = {
  "The first view": "insights",
  "The latest failed calls": "insights/calls?outcome=failed",
  "One model's view, counted from its calls": "insights?model=model-3",
};

/** Lets a replay get a tenth of the way, and cancels it. */
async function replayAndCancel({ server, path }: Site): Promise<string[][]> {
  const edits = [
    { type: "set-rules", rules: [{ name: "Level", tools: ["*"], when: "args.level > 8", action: "retry" }] },
  ];
  const replay = `/replays/${(await server.api<Replay>(`${path}/replays`, { edits })).id}`;
  const { total, median, slowest } = await watchingHealth(server, async () => {
    for (let state: Replay | undefined; !state || state.done < state.total / 10; await sleep(100)) {
      state = await server.api<Replay>(replay);
      if (state.status !== "running") throw new Error(`The replay ended: ${JSON.stringify(state)}`);
    }
  });
  const cancelling = await elapsed(() => server.api(`${replay}/cancel`, {}));
  const rows = {
    "A tenth of a replay": total,
    "Health check meanwhile, median": median,
    Slowest: slowest,
    "Cancelling it": cancelling,
  };
  return Object.entries(rows).map(([what, ms]) => [what, "", rounded(ms)]);
}

async function measure(usual: Site, large: Site, storage: Storage): Promise<Target> {
  const timings: { what: string; usual: number; large: number }[] = [];
  for (const [what, view] of Object.entries(VIEWS)) {
    const asking =
      ({ server, path }: Site) =>
      () =>
        elapsed(() => server.api(`${path}/${view}`));
    timings.push({ what, ...(await takeTurns(5, { usual: asking(usual), large: asking(large) })) });
  }
  printTable(
    [`On ${storage}, in ms`, rounded(SIZES.usual), rounded(SIZES.large)],
    [
      ...timings.map((each) => [each.what, rounded(each.usual), rounded(each.large)]),
      ...(await replayAndCancel(large)),
    ],
  );
  return growth(`The first view, on ${storage}`, timings[0]?.usual ?? 0, timings[0]?.large ?? 0, 5);
}

export const insights: Suite = {
  name: "insights",
  title: "Insights at 1,000,000 calls against 10,000",
  needs: "build",
  async run() {
    const targets: Target[] = [];
    for (const storage of STORAGES) {
      await withServer({ storage }, (small) =>
        withServer({ storage }, async (big) => {
          targets.push(
            await measure(
              await fill(small, storage, SIZES.usual),
              await fill(big, storage, SIZES.large),
              storage,
            ),
          );
        }),
      );
    }
    return judgeTargets(targets);
  },
};
