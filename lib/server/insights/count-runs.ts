import { fingerprint } from "../../base/fingerprint.ts";
import type { RunSummary } from "../../contract/replies.ts";
import { callsOf, type ToolCall } from "../../conversation/message.ts";
import { isTranscript } from "../../events/origin.ts";
import { timelineOf } from "../../events/timeline.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import type { Judge } from "../../insights/judge.ts";
import { readEvents } from "../../store/event-rows.ts";
import { newId } from "../../store/ids.ts";
import { readBody, type Texts, writeBody } from "../../store/insights/bodies.ts";
import { judgedColumns } from "../../store/insights/call-rows.ts";
import {
  type ConversationEntry,
  conversationsOf,
  readPage,
  replaceConversations,
} from "../../store/insights/conversations.ts";
import { summaryOf } from "../../store/runs.ts";
import type { Database } from "../../store/tables.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import { withWorkspaceLocked } from "../../store/workspace-lock.ts";
import { additionOf } from "./additions.ts";

// Runs reach Insights as conversations, like any log. That is done when somebody looks, so no run waits for it.

const RUNS_PER_TURN = 10;

/** A conversation that runs are being added to. The run that carries it on finds it by `key`. */
type Growing = Pick<ConversationEntry, "id" | "key" | "source" | "simulated"> & {
  conversation: KeptConversation;
};

export const uncountedRuns = (db: Database, workspaceId: string) =>
  db
    .selectFrom("runs")
    .where("counted_in", "is", null)
    .where("workspace_id", "=", workspaceId)
    .where("ended_at", "is not", null);

/** Counts a few of the runs that have ended, and gives their number. */
export async function countSomeRuns(db: Database, workspaceId: string, judge: Judge): Promise<number> {
  const counted = await withWorkspaceLocked(db, workspaceId, async (transaction) => {
    const rows = await uncountedRuns(transaction, workspaceId)
      .selectAll()
      .orderBy("id")
      .limit(RUNS_PER_TURN)
      .execute();
    const grown = new Map<string, Growing>();
    for (const run of rows.map(summaryOf)) {
      const id = await addRun(transaction, run, grown).catch((error: unknown) => {
        if (isUnavailable(error)) throw error;
        // An imported run may hold anything, and must not keep the others from being counted.
        console.error(`The calls of ${run.id} could not be counted:`, error);
        return "";
      });
      await transaction.updateTable("runs").set({ counted_in: id }).where("id", "=", run.id).execute();
    }
    const texts: Texts = new Map();
    const entries = [...grown.values()].map((each) => entryOf(each, judge, texts));
    await replaceConversations(transaction, workspaceId, [...grown.keys()], entries, texts);
    return rows.length;
  });
  return counted ?? 0;
}

/** Gives the id of the conversation that the run has joined or begun. */
async function addRun(db: Database, run: RunSummary, grown: Map<string, Growing>): Promise<string> {
  const timeline = timelineOf(await readEvents(db, run.id));
  const { model, fault, proxy, imported, workspaceId } = run;
  const simulated = Number(Boolean(fault) || !("id" in model || isTranscript(model)));
  const keyOf = (text: string) => fingerprint(`runs ${simulated} ${text}`);
  const { follows, ends, history, echoed, messages, recorded } = await additionOf(db, run, timeline);

  const source = imported ? "import" : proxy ? "proxy" : "playground";
  const earlier =
    follows === undefined ? undefined : await findGrowing(db, workspaceId, keyOf(follows), grown);
  const growing = earlier ?? { id: newId("talk"), key: 0, source, simulated, conversation: await history() };
  const { conversation } = growing;
  if (earlier && echoed) renameOpenCalls(conversation, echoed);
  const all = conversation.messages.concat(messages);
  const before = conversation.recorded ?? [];
  const unrecorded = Array<null>(all.flatMap(callsOf).length - before.length - recorded.length).fill(null);
  growing.conversation = {
    ...conversation,
    messages: all,
    recorded: [...before, ...unrecorded, ...recorded],
  };
  growing.key = keyOf(ends);
  grown.set(growing.id, growing);
  return growing.id;
}

/** A run gives a call another id if the model's is taken, and an agent that is only observed never learns that. */
function renameOpenCalls({ messages, recorded = [] }: KeptConversation, echoed: readonly ToolCall[]): void {
  const calls = messages.flatMap(callsOf).filter((_, at) => !recorded[at]?.stopped);
  for (const [at, call] of calls.slice(calls.length - echoed.length).entries())
    call.id = echoed[at]?.id ?? call.id;
}

async function findGrowing(
  db: Database,
  workspaceId: string,
  key: number,
  grown: Map<string, Growing>,
): Promise<Growing | undefined> {
  const open = [...grown.values()].find((each) => each.key === key);
  if (open) return open;
  const found = conversationsOf(db, workspaceId).where("key", "=", key).orderBy("id", "desc");
  const others = (
    await found
      .select("id")
      .limit(RUNS_PER_TURN + 1)
      .execute()
  ).find(({ id }) => !grown.has(id));
  if (!others) return undefined;
  const {
    rows: [row],
    texts,
  } = await readPage(db, workspaceId, conversationsOf(db, workspaceId).where("id", "=", others.id));
  return (
    row && {
      id: row.id,
      key,
      source: row.source,
      simulated: row.simulated,
      conversation: readBody(row.body, texts),
    }
  );
}

function entryOf({ conversation, ...place }: Growing, judge: Judge, texts: Texts): ConversationEntry {
  return {
    ...place,
    ...writeBody(conversation, texts),
    log_id: null,
    judged_under: null,
    messages: conversation.messages.length,
    keys: (conversation.recorded ?? []).map((call, at) => call && fingerprint(`${call.runId} ${at}`)),
    judged: judge.recall(conversation).map(judgedColumns),
  };
}
