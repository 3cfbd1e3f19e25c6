import type { Embed } from "../../validator/index.ts";
import type { Workspace } from "../../workspace/schema.ts";
import type { KeptConversation } from "../calls.ts";
import { createJudge, type JudgedCall, type JudgedConversation } from "../judge.ts";

/** A call whose verdict a change turns round, as it was before. */
type Turned = { conversation: KeptConversation; call: JudgedCall };

/** The calls that only the changed workspace rejects, by their results, and those that only it accepts. */
export type Replayed = Record<"caught" | "worked" | "unanswered" | "repaired", Turned[]>;

export async function replay(
  before: readonly JudgedConversation[],
  changed: Workspace,
  embed?: Embed,
): Promise<Replayed> {
  const conversations = before.map(({ conversation }) => conversation);
  const after = await createJudge(changed, { embed }).judgeAll(conversations);
  const replayed: Replayed = { caught: [], worked: [], unanswered: [], repaired: [] };
  const byResult = { error: replayed.caught, ok: replayed.worked, none: replayed.unanswered };
  for (const [at, { conversation, calls }] of before.entries()) {
    for (const [place, call] of calls.entries()) {
      if (call.verdict.ok === after[at]?.calls[place]?.verdict.ok) continue;
      (call.verdict.ok ? byResult[call.result] : replayed.repaired).push({ conversation, call });
    }
  }
  return replayed;
}
