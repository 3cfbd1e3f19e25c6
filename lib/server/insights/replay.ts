import { setImmediate } from "node:timers/promises";
import type {
  InsightsFilter,
  Replay,
  ReplayCallsQuery,
  StartReplayRequest,
} from "../../contract/insights.ts";
import { BIT } from "../../insights/outcomes.ts";
import { REPLAY_OUTCOMES } from "../../insights/vocabulary.ts";
import { newId } from "../../store/ids.ts";
import { type JudgedColumns, storedCallOf } from "../../store/insights/call-rows.ts";
import { matching, pageOf } from "../../store/insights/calls.ts";
import { conversationsOf, type Page, pagesOf } from "../../store/insights/conversations.ts";
import {
  advanceReplay,
  cancelReplay,
  findReplay,
  findReplayedCalls,
  insertReplay,
  type ReplayedCall,
} from "../../store/insights/replays.ts";
import { ApiError, isApiError, notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { draftOf, getWorkspace } from "../workspaces.ts";
import { type Judging, judgingBy } from "./judging.ts";
import { bringUpToDate } from "./update.ts";
import { summaryFor, WAIT_MS } from "./view.ts";

const MOST_RUNNING = 4;
/** A page takes far less. After this long without one, the replay's server is gone. */
const SILENCE_MS = 5 * 60_000;
const STOPPED = "The server that ran this replay has stopped. Start it again.";

type Sides = { workspaceId: string; saved: Judging; draft: Judging; filter: InsightsFilter };

const noCalls = () => Object.fromEntries(REPLAY_OUTCOMES.map((name) => [name, 0])) as Replay["saved"];

/** Judges the stored calls under the saved workspace and under a draft. It changes neither. */
export async function startReplay(
  services: Services,
  id: string,
  { edits, filter }: StartReplayRequest,
): Promise<Replay> {
  const { db, background, clock } = services;
  if (background.replays.size >= MOST_RUNNING)
    throw new ApiError(
      "busy",
      "The server is running too many replays. Cancel one, or try again in a moment.",
    );
  const workspace = await getWorkspace(services, id);
  const draft = await judgingBy(services, id, await draftOf(services, workspace, edits));
  const sides = { workspaceId: id, saved: await judgingBy(services, id, workspace), draft, filter };
  await bringUpToDate(services, id, WAIT_MS.brief);
  const replay: Replay = {
    id: newId("replay"),
    status: "running",
    revision: workspace.revision,
    done: 0,
    total: (await summaryFor(db, id, filter)).calls,
    saved: noCalls(),
    draft: noCalls(),
    added: noCalls(),
    removed: noCalls(),
  };
  await insertReplay(db, id, replay, clock.now());
  const running = play(services, structuredClone(replay), sides).finally(() =>
    background.replays.delete(running),
  );
  background.replays.add(running);
  return replay;
}

async function play(services: Services, replay: Replay, sides: Sides): Promise<void> {
  const { db, background, clock } = services;
  const { workspaceId, filter } = sides;
  const end = (status: Replay["status"], error?: string) =>
    advanceReplay(
      db,
      { ...replay, status, error, ...(status === "done" && { total: replay.done }) },
      [],
      clock.now(),
    );
  try {
    // Every run that has ended must be among the conversations.
    while (await bringUpToDate(services, workspaceId, WAIT_MS.usual))
      if (!(await advanceReplay(db, replay, [], clock.now()))) return;
    const all = conversationsOf(db, workspaceId).where("simulated", "=", filter.simulated ? 1 : 0);
    for await (const page of pagesOf(db, workspaceId, all)) {
      if (background.isClosed) return void (await end("failed", STOPPED));
      const calls = await replayPage(services, replay, sides, page);
      if (!(await advanceReplay(db, replay, calls, clock.now()))) return;
      await setImmediate();
    }
    await end("done");
  } catch (error) {
    if (!isApiError(error)) console.error("A replay failed:", error);
    // If the database is away too, the replay's silence will tell.
    await end("failed", isApiError(error) ? error.message : "The server's log has the details.").catch(
      () => {},
    );
  }
}

/** Adds a page's calls to the replay's counts, and gives those that a list may show. */
async function replayPage(
  { db }: Services,
  replay: Replay,
  { workspaceId, saved, draft, filter }: Sides,
  { rows, texts }: Page,
): Promise<ReplayedCall[]> {
  const stored = await matching(db, workspaceId, filter)
    .select(["conversation_id", "position", "outcomes", "summary"])
    .where(
      "conversation_id",
      "in",
      rows.map(({ id }) => id),
    )
    .execute();
  const ids = new Set(stored.map((call) => call.conversation_id));
  async function judgedBy(
    { judge }: Judging,
    wanted: Page["rows"],
  ): Promise<Map<string, JudgedColumns[] | undefined>> {
    const judged = await judge(wanted, texts);
    return new Map(wanted.map(({ id }, at) => [id, judged[at]]));
  }
  const wanted = rows.filter(({ id }) => ids.has(id));
  const underDraft = await judgedBy(draft, wanted);
  const underSaved = await judgedBy(
    saved,
    wanted.filter(({ judged_under }) => judged_under !== saved.under),
  );

  return stored.flatMap(({ conversation_id, position, ...asStored }) => {
    const before = underSaved.get(conversation_id)?.[position] ?? asStored;
    const after = underDraft.get(conversation_id)?.[position];
    if (!after) return [];
    replay.total = Math.max(replay.total, ++replay.done);
    const [was, is] = [before.outcomes, after.outcomes];
    if (!((was | is) & (BIT.failed | BIT.rejected | BIT.repaired))) return [];
    for (const [side, bits] of [
      ["saved", was],
      ["draft", is],
      ["added", is & ~was],
      ["removed", was & ~is],
    ] as const)
      for (const name of REPLAY_OUTCOMES) if (bits & BIT[name]) replay[side][name]++;
    const [{ rejection, repair }, earlier] = [after, before].map(({ summary }) => JSON.parse(summary));
    const rejections = JSON.stringify({
      rejection,
      repair,
      saved: { rejection: earlier.rejection, repair: earlier.repair },
    });
    return { replay_id: replay.id, conversation_id, position, saved: was, draft: is, rejections };
  });
}

export async function getReplay({ db, clock }: Services, id: string): Promise<Replay> {
  const { replay, updatedAt } = (await findReplay(db, id)) ?? notFound("replay", id);
  const isAbandoned = replay.status === "running" && clock.now() - updatedAt > SILENCE_MS;
  return isAbandoned ? { ...replay, status: "failed", error: STOPPED } : replay;
}

export async function stopReplay(services: Services, id: string): Promise<Replay> {
  await cancelReplay(services.db, id);
  return getReplay(services, id);
}

export async function listReplayCalls({ db }: Services, id: string, query: ReplayCallsQuery) {
  const { workspaceId } = (await findReplay(db, id)) ?? notFound("replay", id);
  const found = await findReplayedCalls(db, id, workspaceId, { ...query, limit: query.limit + 1 });
  const { rows, next } = pageOf(found, query.limit);
  const calls = rows.map((row) => {
    const { rejection, repair, saved } = JSON.parse(row.rejections);
    return { ...storedCallOf(row), rejection, repair, saved };
  });
  return { calls, next };
}
