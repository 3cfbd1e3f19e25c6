import type { Database } from "./tables.ts";

// Only the server that holds an agent's request can decide its approval. Another one posts the answer here for it.

export type PostedAnswer = { answerId: string; approve: boolean };

/** Gives `false` if the approval has a posted answer already. */
export async function postAnswer(
  db: Database,
  runId: string,
  approvalId: string,
  { answerId, approve }: PostedAnswer,
): Promise<boolean> {
  const row = await db
    .insertInto("posted_answers")
    .values({ approval_id: approvalId, run_id: runId, answer_id: answerId, approve: Number(approve) })
    .onConflict((conflict) => conflict.doNothing())
    .returning("answer_id")
    .executeTakeFirst();
  return row !== undefined;
}

export async function findPostedAnswer(db: Database, approvalId: string): Promise<PostedAnswer | undefined> {
  const row = await db
    .selectFrom("posted_answers")
    .selectAll()
    .where("approval_id", "=", approvalId)
    .executeTakeFirst();
  return row && { answerId: row.answer_id, approve: Boolean(row.approve) };
}

export async function removePostedAnswer(db: Database, approvalId: string): Promise<void> {
  await db.deleteFrom("posted_answers").where("approval_id", "=", approvalId).execute();
}
