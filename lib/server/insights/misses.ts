import { groupBy } from "../../base/collections.ts";
import { parseExact } from "../../base/json/exact.ts";
import type { InsightsFilter } from "../../contract/insights.ts";
import { readProblem } from "../../insights/problem.ts";
import { findCalls } from "../../store/insights/calls.ts";
import { conversationsOf, readPage } from "../../store/insights/conversations.ts";
import { mergeCases } from "../../tuning/cases/merge.ts";
import type { Case } from "../../workspace/cases.ts";
import type { Services } from "../services.ts";
import { bodiesIn, judgingBy } from "./judging.ts";
import { bringUpToDate } from "./update.ts";
import { WAIT_MS } from "./view.ts";

const MOST_REJECTED = 5_000;
const CONVERSATIONS_PER_TURN = 200;

/** The wrong names and invented values among the latest rejected calls that match, each once. */
export async function loggedMisses(
  services: Services,
  id: string,
  filter: InsightsFilter,
): Promise<{ cases: Case[]; isPartial: boolean }> {
  const { db, threads } = services;
  await bringUpToDate(services, id, WAIT_MS.usual);
  const { settings, embed } = await judgingBy(services, id);
  const rejected = await findCalls(db, id, { ...filter, outcome: "rejected", limit: MOST_REJECTED });
  const misses = rejected.filter(({ problem }) =>
    ["name", "values"].includes(readProblem(problem as string).gate ?? ""),
  );
  const byConversation = groupBy(misses, (call) => call.conversation_id);

  const cases: Case[] = [];
  while (byConversation.size > 0) {
    const ids = [...byConversation.keys()].slice(0, CONVERSATIONS_PER_TURN);
    const page = await readPage(db, id, conversationsOf(db, id).where("id", "in", ids));
    const positions = page.rows.map((row) =>
      (byConversation.get(row.id) ?? []).map(({ position }) => position),
    );
    for (const each of parseExact(
      await threads.run("missesInBodies", settings, embed, bodiesIn(page), positions),
    ))
      cases.push({ ...each, simulated: filter.simulated === "only" || undefined });
    for (const done of page.rows.length > 0 ? page.rows.map((row) => row.id) : ids)
      byConversation.delete(done);
  }
  return { cases: mergeCases([], cases).added, isPartial: rejected.length === MOST_REJECTED };
}
