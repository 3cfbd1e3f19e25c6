import { RecentCache } from "../../base/recent-cache.ts";
import type { RunSummary } from "../../contract/replies.ts";
import { type Timeline, timelineOf } from "../../events/timeline.ts";
import { Journal } from "../../guard/journal.ts";
import type { ModelHandle } from "../../models/handle.ts";
import { MODE_LOOPS } from "../../modes/loops.ts";
import { advance } from "../../run/loop.ts";
import { readEvents } from "../../store/event-rows.ts";
import { keepRequest } from "../../store/requests.ts";
import { CONFIG_KEY, runsOfConversation } from "../../store/runs.ts";
import { readSnapshot, snapshotHash } from "../../store/snapshots.ts";
import type { Database } from "../../store/tables.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { notFound } from "../errors.ts";
import { followInRun } from "../mcp/follow.ts";
import type { Services } from "../services.ts";
import { toolRunner } from "../tool-runner.ts";

type Held = Pick<RunSummary, "id" | "conversationId" | "previousId">;

/** Takes a run forward in the background, from what is stored. This process must hold its lease. */
export function carryOn(
  services: Services,
  run: Held & Pick<RunSummary, "workspaceId">,
  model: ModelHandle | undefined,
): void {
  const { db, keeper } = services;
  keeper.hold(run.id, async (signal, write) => {
    const config = await configOf(db, run.id);
    return advance(
      {
        config,
        past: await pastOf(db, run),
        model,
        embed: await services.embedders.under(config.policy, run.workspaceId),
        signal,
        journal: new Journal(timelineOf(await readEvents(db, run.id)), write),
        execute: toolRunner(services, config),
        followTools: (current) => followInRun(services, run, current),
        keepRequest: (step, request) => keepRequest(db, run.id, step, request),
      },
      MODE_LOOPS,
    );
  });
}

/** The runs that led to this one. A run that was run again is left out of what follows the rerun. */
export async function pastOf(db: Database, run: Held): Promise<Timeline[]> {
  const previousIds = new Map(
    (await runsOfConversation(db, run.conversationId)).map((each) => [each.id, each.previousId]),
  );
  const past: Timeline[] = [];
  for (let id = run.previousId; id; id = previousIds.get(id) ?? null)
    past.unshift(timelineOf(await readEvents(db, id)));
  return past;
}

const MOST_CACHED = 8;
const configs = new RecentCache<RunConfig>(MOST_CACHED);

/** Runs under the same configuration share one object, and with it their validator's compiled schemas. */
export async function configOf(db: Database, runId: string): Promise<RunConfig> {
  const hash = (await snapshotHash(db, runId, CONFIG_KEY)) ?? notFound("run", runId);
  const config =
    configs.get(hash) ?? (await readSnapshot<RunConfig>(db, runId, CONFIG_KEY)) ?? notFound("run", runId);
  configs.set(hash, config);
  return config;
}
