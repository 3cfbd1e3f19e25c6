import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { InsightsFilter } from "../../contract/insights.ts";
import type { Proposal } from "../../insights/schema.ts";
import { conversationsOf, pagesOf } from "../../store/insights/conversations.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import type { Bodies } from "./jobs.ts";
import { bodiesIn, judgingBy } from "./judging.ts";
import { bringUpToDate } from "./update.ts";
import { summaryFor, WAIT_MS } from "./view.ts";

/** Proposals come from the latest conversations that have calls, up to so many. */
const LATEST = { conversations: 10_000, characters: 40_000_000 };

/** They are mined once for a revision of the workspace and a state of its calls. */
export async function listProposals(
  services: Services,
  id: string,
  { simulated }: Pick<InsightsFilter, "simulated">,
): Promise<{ proposals: Proposal[] }> {
  const { db, background, threads } = services;
  await bringUpToDate(services, id, WAIT_MS.brief);
  const workspace = await getWorkspace(services, id);
  const { calls, failed, conversations } = await summaryFor(db, id, { simulated });
  const key = `${id} ${workspace.revision} ${simulated} ${conversations} ${calls} ${failed}`;

  const all = conversationsOf(db, id).where("simulated", "=", simulated ? 1 : 0);
  const pages = pagesOf(db, id, all.where("calls", ">", 0));
  const left = { ...LATEST };
  async function nextBodies(): Promise<Bodies | undefined> {
    const page = left.conversations > 0 && left.characters > 0 && (await pages.next()).value;
    if (!page) return undefined;
    left.conversations -= page.rows.length;
    for (const { size } of page.rows) left.characters -= size;
    return bodiesIn(page);
  }

  const { embed } = await judgingBy(services, id, workspace);
  const mined =
    background.proposals.get(key) ?? threads.run("proposeFor", stringifyExact(workspace), embed, nextBodies);
  background.proposals.set(key, mined);
  try {
    return { proposals: parseExact(await mined) };
  } catch (error) {
    background.proposals.set(key, undefined);
    throw error;
  }
}
