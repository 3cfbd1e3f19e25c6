import { setImmediate } from "node:timers/promises";
import { getOrCreate } from "../../base/collections.ts";
import { createJudge } from "../../insights/judge.ts";
import { workspaceRevision } from "../../store/workspaces.ts";
import type { Services } from "../services.ts";
import { withTimeout } from "../with-timeout.ts";
import { getWorkspace } from "../workspaces.ts";
import type { Progress } from "./background.ts";
import { countSomeRuns, uncountedRuns } from "./count-runs.ts";
import { judgingBy } from "./judging.ts";
import { rejudgeSome, staleConversations } from "./rejudge.ts";

/**
 * Counts the runs that have ended, and judges logs again if the workspace has changed. If that takes longer than
 * `waitMs`, it goes on in the background, and this says how far it is.
 */
export async function bringUpToDate(
  services: Services,
  id: string,
  waitMs: number,
): Promise<Progress | undefined> {
  const { updates } = services.background;
  const until = performance.now() + waitMs;
  for (;;) {
    // An update that was under way may have looked for work before this request's runs ended.
    const isFresh = !updates.has(id);
    const { progress, done } = getOrCreate(updates, id, () => {
      const progress = { done: 0, total: 0 };
      return { progress, done: update(services, id, progress).finally(() => updates.delete(id)) };
    });
    if (
      !(await withTimeout(
        Math.max(0, until - performance.now()),
        done.then(() => true),
      ))
    )
      return { ...progress };
    if (isFresh) return undefined;
  }
}

async function update(services: Services, id: string, progress: Progress): Promise<void> {
  const { db, background } = services;
  const workspace = await getWorkspace(services, id);
  const judging = await judgingBy(services, id, workspace);
  const count = db.fn.countAll().as("count");
  const stale = staleConversations(db, id, judging.under).map((query) => query.select(count));
  for (const query of [uncountedRuns(db, id).select(count), ...stale])
    progress.total += Number((await query.executeTakeFirstOrThrow()).count);
  if (progress.total === 0) return;
  // Of the workspace, a run's calls need only what makes a result an error.
  const reader = createJudge({ tools: [], policy: workspace.policy });
  while (!background.isClosed) {
    if ((await workspaceRevision(db, id)) !== workspace.revision)
      return update(services, id, Object.assign(progress, { done: 0, total: 0 }));
    const done = (await countSomeRuns(db, id, reader)) || (await rejudgeSome(db, id, judging));
    if (done === 0) return;
    progress.done += done;
    progress.total = Math.max(progress.total, progress.done);
    await setImmediate();
  }
}
