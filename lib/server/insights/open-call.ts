import { parseExact } from "../../base/json/exact.ts";
import { attemptsOf } from "../../events/attempts.ts";
import { timelineOf } from "../../events/timeline.ts";
import { readEvents } from "../../store/event-rows.ts";
import { readBody } from "../../store/insights/bodies.ts";
import { callKeyIn } from "../../store/insights/call-rows.ts";
import {
  type ConversationRow,
  conversationsOf,
  type Page,
  readPage,
} from "../../store/insights/conversations.ts";
import { insertImported } from "../../store/run-import.ts";
import { runsOfConversation } from "../../store/runs.ts";
import { inTransaction } from "../../store/transaction.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { bodiesIn, judgingBy } from "./judging.ts";

/** The run that shows a stored call, and the call's id there. */
export async function openCall(services: Services, id: string): Promise<{ runId: string; callId: string }> {
  const { db } = services;
  const { workspace_id, conversation_id, position } = callKeyIn(id) ?? notFound("call", id);
  const page = await readPage(
    db,
    workspace_id,
    conversationsOf(db, workspace_id).where("id", "=", conversation_id),
  );
  const row = page.rows[0] ?? notFound("call", id);
  if (row.log_id === null) {
    const { runId, callId } = readBody(row.body, page.texts).recorded?.[position] ?? notFound("call", id);
    return { runId, callId };
  }

  const made = row.shown_in ? await runsOfConversation(db, row.shown_in) : [];
  let skipped = 0;
  for (const run of made.length > 0 ? made : await makeRuns(services, row, page)) {
    const attempt =
      position < skipped + run.calls &&
      attemptsOf(timelineOf(await readEvents(db, run.id)))[position - skipped];
    if (attempt) return { runId: run.id, callId: attempt.proposed.callId };
    skipped += run.calls;
  }
  return notFound("call", id);
}

/** The runs are a copy of what is counted already, so they are never counted. */
async function makeRuns(services: Services, { workspace_id, id }: ConversationRow, page: Page) {
  const { settings, embed } = await judgingBy(services, workspace_id);
  const records = parseExact(await services.threads.run("bodyAsRuns", settings, embed, bodiesIn(page)));
  return inTransaction(services.db, async (transaction) => {
    const runs = await insertImported(transaction, workspace_id, [records]);
    const shown_in = runs[0]?.conversationId ?? null;
    await transaction
      .updateTable("runs")
      .set({ counted_in: "" })
      .where("conversation_id", "=", shown_in)
      .execute();
    await transaction
      .updateTable("logged_conversations")
      .set({ shown_in })
      .where((row) => row.and({ workspace_id, id }))
      .execute();
    return runs;
  });
}
