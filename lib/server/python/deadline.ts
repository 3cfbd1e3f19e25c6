import { isToolQuery } from "../../base/tool-query.ts";
import type { NewEvent } from "../../events/schema.ts";
import { modeEventsOf, timelineOf } from "../../events/timeline.ts";
import { ANSWERED, fallbackFor } from "../../modes/code/fallback.ts";
import { readEvents } from "../../store/event-rows.ts";
import { extendPageLease, pageLeases } from "../../store/page-leases.ts";
import { CONFIG_KEY } from "../../store/runs.ts";
import { readSnapshot } from "../../store/snapshots.ts";
import type { Database } from "../../store/tables.ts";
import type { RunConfig } from "../../workspace/schema.ts";

/** How long a code run waits to hear from the browser tab that runs its Python. */
export const PAGE_LEASE_MS = 20_000;

/** The code runs whose page has died or never came, each with the events that end it. */
export async function abandonedRuns(db: Database, now: number): Promise<Map<string, NewEvent[]>> {
  const endings = new Map<string, NewEvent[]>();
  for (const { id, until } of await pageLeases(db)) {
    if (until === null) await extendPageLease(db, id, now + PAGE_LEASE_MS);
    else if (until < now) endings.set(id, await endingFor(db, id));
  }
  return endings;
}

async function endingFor(db: Database, id: string): Promise<NewEvent[]> {
  const timeline = timelineOf(await readEvents(db, id));
  const message =
    modeEventsOf(timeline, "code-claimed").length > 0
      ? "The tab that ran this code stopped answering."
      : "No browser tab took this run. Python runs only in the Playground, never on the server.";
  const config =
    isToolQuery(timeline.start?.prompt ?? "") && (await readSnapshot<RunConfig>(db, id, CONFIG_KEY));
  if (config) return [fallbackFor(config.tools, message), { type: "run-ended", ...ANSWERED }];
  return [{ type: "run-ended", status: "interrupted", reason: "interrupted", message }];
}
