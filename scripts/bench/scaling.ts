import { GCProfiler, getHeapStatistics } from "node:v8";
import { exportRun, importRun } from "../../lib/contract/run-file.ts";
import { timelineOf } from "../../lib/events/timeline.ts";
import { importCatalog } from "../../lib/exports/formats.ts";
import { lintCatalog } from "../../lib/lint/lint.ts";
import { generateCases } from "../../lib/tuning/cases/generate.ts";
import { scoreCases } from "../../lib/tuning/lab/scoring.ts";
import { createValidator } from "../../lib/validator/index.ts";
import { resolvePolicy } from "../../lib/validator/policy.ts";
import { runTogether } from "./concurrency.ts";
import { growth, judgeTargets, rounded, type Suite, type Target, takeTurns } from "./report.ts";
import { catalogOf } from "./support/catalog.ts";
import { ended, manyCalls, recordOf } from "./support/recorded.ts";
import { createWorkspace, type Server, withServer } from "./support/server.ts";

/** Ten times the work, with room for the caches that it no longer fits in. Quadratic work would show as 100. */
const MOST_GROWTH = 15;

/** `prepare` makes an input of some size, and gives the work to be measured on it. */
type Workload = { what: string; usual: number; prepare(size: number): () => unknown };

const WORKLOADS: Workload[] = [
  {
    what: "Importing 2,000 tools",
    usual: 2000,
    prepare(size) {
      const text = JSON.stringify(catalogOf(size));
      return () => importCatalog(text);
    },
  },
  {
    what: "`createValidator` and a miss on 2,000 tools",
    usual: 2000,
    prepare(size) {
      const tools = catalogOf(size);
      return () => createValidator({ tools: [...tools] }).check({ name: "acme_get_invoise" });
    },
  },
  {
    what: "Judging each of 500 calls in turn, with its `messages`",
    usual: 500,
    prepare(size) {
      const tools = [{ name: "read" }, { name: "write", requires: ["read"] }];
      const turns = Array.from({ length: size }, (_, id) => [
        { role: "assistant", tool_calls: [{ id, function: { name: "read", arguments: "{}" } }] },
        { role: "tool", tool_call_id: id, content: JSON.stringify({ status: "ok", id }) },
      ]);
      return () => {
        const validator = createValidator({ tools });
        const messages: unknown[] = [{ role: "user", content: "Go" }];
        for (const turn of turns) {
          validator.check({ name: "write" }, { messages });
          messages.push(...turn);
        }
      };
    },
  },
  {
    what: "Linting 2,000 tools",
    usual: 2000,
    prepare(size) {
      const tools = catalogOf(size);
      return () => lintCatalog(tools);
    },
  },
  {
    what: "Scoring 500 cases",
    usual: 500,
    prepare(size) {
      const tools = catalogOf(200);
      const cases = generateCases(tools, { seed: 1, count: size });
      return () => scoreCases(cases, { tools, intents: [], others: {} }, resolvePolicy({}));
    },
  },
  {
    what: "Reducing 1,000 events",
    usual: 1000,
    prepare(size) {
      const events = manyCalls(size);
      return () => timelineOf(events);
    },
  },
  {
    what: "Exporting and importing 1,000 events",
    usual: 1000,
    prepare(size) {
      const record = recordOf([...manyCalls(size), ended()]);
      return () => {
        const read = importRun(exportRun(record));
        if (!read.ok) throw new Error(read.error);
      };
    },
  },
];

/** The mean over at least 200 ms, so that short work meets its share of garbage collection. */
async function cpuTime(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  for (let count = 1; ; count++) {
    await work();
    const { user, system } = process.cpuUsage(before);
    if (user + system >= 200_000) return (user + system) / 1000 / count;
  }
}

/** All the MB that the work allocates, freed or not. That bounds its peak, and does not depend on when the collector runs. */
async function allocated(work: () => unknown): Promise<number> {
  const profiler = new GCProfiler();
  profiler.start();
  let bytes = -getHeapStatistics().used_heap_size;
  await work();
  bytes += getHeapStatistics().used_heap_size;
  for (const { beforeGC, afterGC } of profiler.stop().statistics)
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return bytes / 1e6;
}

async function measure({ what, usual: size, prepare }: Workload): Promise<Target[]> {
  const [usual, large] = [prepare(size), prepare(10 * size)];
  const time = await takeTurns(3, { usual: () => cpuTime(usual), large: () => cpuTime(large) });
  return [
    growth(`${what}: time`, time.usual, time.large, MOST_GROWTH),
    growth(`${what}: memory`, await allocated(usual), await allocated(large), MOST_GROWTH, "MB"),
  ];
}

const [USUAL_RUNS, SETTLING_ROUNDS, MORE_ROUNDS] = [10, 8, 6];

async function measureServer(server: Server): Promise<Target[]> {
  const workspaceId = await createWorkspace(server, { tools: catalogOf(50) });
  const together = (count: number) => async () => {
    const before = await server.usage();
    await runTogether(server, workspaceId, count, 3);
    return (await server.usage()).cpu - before.cpu;
  };
  const many = together(10 * USUAL_RUNS);
  // The collector takes several hundred runs to settle on a size for the heap.
  const time = await takeTurns(SETTLING_ROUNDS - 1, { usual: together(USUAL_RUNS), large: many });
  const settled = await server.usage({ collect: true });
  for (let round = 0; round < MORE_ROUNDS; round++) await many();
  const later = await server.usage({ collect: true });
  const after = `after ${rounded(MORE_ROUNDS * 10 * USUAL_RUNS)} more runs`;
  return [
    growth(`Serving ${USUAL_RUNS} runs at once: time`, time.usual, time.large, MOST_GROWTH),
    growth(`The server's heap ${after}`, settled.heap, later.heap, 1.1, "MB"),
    growth(`Its resident memory ${after}`, settled.resident, later.resident, 1.25, "MB"),
  ];
}

export const scaling: Suite = {
  name: "scaling",
  title: "CPU time and memory at ten times the usual size",
  needs: "build",
  async run() {
    const targets: Target[] = [];
    for (const workload of WORKLOADS) targets.push(...(await measure(workload)));
    return judgeTargets([...targets, ...(await withServer({}, measureServer))]);
  },
};
