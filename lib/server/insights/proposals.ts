import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { InsightsFilter } from "../../contract/insights.ts";
import type { Proposal } from "../../insights/schema.ts";
import { conversationsOf, readPage } from "../../store/insights/conversations.ts";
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

  const all = conversationsOf(db, id)
    .where("simulated", "=", simulated ? 1 : 0)
    .where("calls", ">", 0)
    .orderBy("id", "desc");
  const read = { conversations: 0, characters: 0, last: undefined as string | undefined };
  async function nextBodies(): Promise<Bodies | undefined> {
    if (read.conversations >= LATEST.conversations || read.characters >= LATEST.characters) return undefined;
    const page = await readPage(db, id, read.last ? all.where("id", "<", read.last) : all);
    read.conversations += page.rows.length;
    for (const { size } of page.rows) read.characters += size;
    read.last = page.rows.at(-1)?.id;
    return read.last ? bodiesIn(page) : undefined;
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
