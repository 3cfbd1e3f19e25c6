import { afterEach } from "vitest";
import { appendEvents } from "../events.ts";
import { newId } from "../ids.ts";
import { openStore } from "../open.ts";
import { insertRun } from "../runs.ts";
import { emptyLocation } from "./location.ts";

/** Gives a function that opens an empty database, which is closed and removed after the test. */
export function useStores() {
  const cleanups = [];
  afterEach(async () => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  });
  return async () => {
    const location = await emptyLocation();
    cleanups.push(location.remove);
    const { db, heartbeatDb, close } = await openStore(location);
    cleanups.push(close);
    return { db, heartbeatDb, location };
  };
}

export const LEASE = { owner: "server", until: 4_102_444_800_000 };

export const text = (words, at = 1) => ({ type: "text-delta", step: 1, text: words, at });
export const ending = (at) => ({ type: "run-ended", status: "completed", reason: "answered", at });

export function openRun(db, { prompt = "Go", model = { provider: "simulated" }, at = 1, ...run } = {}) {
  return insertRun(db, {
    workspaceId: "ws",
    conversationId: newId("conv"),
    previousId: null,
    rerunOf: null,
    config: { tools: [] },
    start: { type: "run-started", prompt, mode: "chat", model, at },
    lease: LEASE,
    ...run,
  });
}

export async function endedRun(db, at, run = {}) {
  const id = await openRun(db, { at, ...run });
  await appendEvents(db, id, [ending(at)], "open");
  return id;
}

export const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

export const rowsOf = (db, table) => db.selectFrom(table).selectAll().execute();

/** A running batch of one column. */
export const batchOf = (id, prompts) => ({
  id,
  workspaceId: "ws",
  plan: { prompts: Array(prompts).fill({ prompt: "Go" }), columns: [{ label: "A" }], faults: [] },
  config: {},
  keysUntil: null,
});
