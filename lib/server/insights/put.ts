import { groupBy } from "../../base/collections.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { createIdentifier } from "../../insights/identity.ts";
import type { LoggedConversation } from "../../logs/log.ts";
import { type Texts, writeBody } from "../../store/insights/bodies.ts";
import { addToLog } from "../../store/insights/logs.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { judgingBy } from "./judging.ts";

const keyOf = (id: string | undefined): number => fingerprint(`spans ${id}`);

/** Stores conversations of spans, each in place of the one with its `id`, in a log for the day on which it began. */
export async function putSpanConversations(
  services: Services,
  workspaceId: string,
  conversations: readonly LoggedConversation[],
  goneIds: readonly string[] = [],
): Promise<void> {
  const { judge, under } = await judgingBy(services, workspaceId, await getWorkspace(services, workspaceId));
  const byDay = groupBy(conversations, ({ at = Date.now() }) => new Date(at).toISOString().slice(0, 10));
  let goneKeys = goneIds.map(keyOf);
  for (const [day, own] of byDay.size > 0 ? byDay : new Map([["", []]])) {
    const texts: Texts = new Map();
    const written = own.map((each) => ({
      ...createIdentifier()(each),
      key: keyOf(each.id),
      ...writeBody(each, texts),
    }));
    const judged = await judge(written, texts);
    const arrivals = written.map((each, at) => ({ ...each, judged: judged[at] ?? [] }));
    const log = { id: `spans_${workspaceId}_${day}`, name: `Spans of ${day}` };
    await addToLog(
      services.db,
      { workspaceId, log, source: "spans", judgedUnder: under },
      { arrivals, texts },
      goneKeys,
    );
    goneKeys = [];
  }
}
