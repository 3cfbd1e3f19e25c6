import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { RunEvent } from "../../lib/events/schema.ts";
import { readEvents } from "../../lib/store/event-rows.ts";
import { judgeTargets, rounded, type Suite, type Target } from "./report.ts";
import { catalogOf } from "./support/catalog.ts";
import { createWorkspace, type Server, STORAGES, type Storage, withServer } from "./support/server.ts";
import { type Reply, withUpstream } from "./support/upstream.ts";
import { type Watched, watchRun } from "./support/watch.ts";

const RUNS = 100;
const WORDS = 40;

const wordsFor = (prompt: string, length = WORDS): string[] =>
  Array.from({ length }, (_, place) => `${prompt}.${place} `);

async function* slowly(words: readonly string[]): AsyncGenerator<string> {
  for (const word of words) yield sleep(25, word);
}

/**
 * Has `count` runs open at once: the model answers none until all have asked. Each gets a rejection, a retry that
 * runs and a streamed answer of its own, and every other watcher keeps hanging up.
 */
export async function runTogether(
  server: Server,
  workspaceId: string,
  count: number,
  words = WORDS,
): Promise<Watched[]> {
  const waiting: (() => void)[] = [];
  async function script(step: number, prompt: string): Promise<Reply> {
    if (step > 1) return { text: slowly(wordsFor(prompt, words)) };
    if (step === 1) return { call: "acme_get_invoice" };
    await new Promise<void>((release) => {
      if (waiting.push(release) === count) for (const each of waiting) each();
    });
    return { call: "acme_get_invoise" };
  }
  return withUpstream(script, (model) =>
    Promise.all(
      Array.from({ length: count }, (_, place) =>
        watchRun(server, { workspaceId, model, prompt: `${place}` }, place % 2 ? 2 + (place % 9) : undefined),
      ),
    ),
  );
}

/** What was stored must itself be whole: numbered without a gap, and with every word that the model sent. */
function isWhole(stored: readonly RunEvent[], prompt: string): boolean {
  const last = stored.at(-1);
  const text = stored.map((event) => (event.type === "text-delta" ? event.text : "")).join("");
  return (
    last?.type === "run-ended" &&
    last.status === "completed" &&
    stored.every(({ seq }, place) => seq === place + 1) &&
    text === wordsFor(prompt).join("")
  );
}

async function measure(server: Server, storage: Storage): Promise<Target[]> {
  const workspaceId = await createWorkspace(server, { tools: catalogOf(50) });
  const start = performance.now();
  const watched = await runTogether(server, workspaceId, RUNS);
  const seconds = (performance.now() - start) / 1000;

  const totals = { whole: 0, stored: 0, wrong: 0, reconnections: 0 };
  for (const [place, { id, events, reconnections }] of watched.entries()) {
    const stored = await readEvents(server.db, id);
    totals.whole += Number(isWhole(stored, `${place}`));
    totals.stored += stored.length;
    totals.wrong += stored.filter((event, at) => !isDeepStrictEqual(event, events[at])).length;
    totals.wrong += Math.max(0, events.length - stored.length);
    totals.reconnections += reconnections;
  }
  return [
    {
      what: `Runs that completed whole, on ${storage}`,
      from: `${rounded(seconds)} s in all`,
      measured: totals.whole,
      atLeast: RUNS,
      unit: "",
    },
    {
      what: `Events lost, repeated or out of order, on ${storage}`,
      from: `${rounded(totals.stored)} events, ${totals.reconnections} reconnections`,
      measured: totals.wrong,
      atMost: 0,
      unit: "",
    },
  ];
}

export const concurrency: Suite = {
  name: "concurrency",
  title: `${RUNS} runs at once, each watched over server-sent events`,
  needs: "build",
  async run() {
    const targets: Target[] = [];
    for (const storage of STORAGES)
      targets.push(...(await withServer({ storage }, (server) => measure(server, storage))));
    return judgeTargets(targets);
  },
};
