import { groupBy } from "../../base/collections.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { createIdentifier } from "../../insights/identity.ts";
import type { LoggedConversation } from "../../logs/log.ts";
import { type Texts, writeBody } from "../../store/insights/bodies.ts";
import { type Arrival, addToLog, type Destination } from "../../store/insights/logs.ts";
import type { Database } from "../../store/tables.ts";
import type { Services } from "../services.ts";
import { judgingBy } from "./judging.ts";

const keyOf = (id: string | undefined): number => fingerprint(`spans ${id}`);

/** Spans go into a log for the day on which their conversation began. */
export function spansLogOf(workspaceId: string, at: number | undefined): Destination["log"] {
  const day = new Date(at || Date.now()).toISOString().slice(0, 10);
  return { id: `spans_${workspaceId}_${day}`, name: `Spans of ${day}` };
}

/**
 * Judges conversations of spans. The function that it gives stores them in a transaction, each in place of the one
 * with its `id`, and removes the others that have one of the `replacedIds`.
 */
export async function judgeSpanConversations(
  services: Services,
  workspaceId: string,
  conversations: readonly LoggedConversation[],
  replacedIds: readonly string[],
): Promise<(transaction: Database) => Promise<void>> {
  const { judge, under } = await judgingBy(services, workspaceId);
  const texts: Texts = new Map();
  const written = conversations.map((each) => ({
    ...createIdentifier()(each),
    key: keyOf(each.id),
    ...writeBody(each, texts),
  }));
  const judged = await judge(written, texts);
  const arrivals = written.map((each, at) => ({ ...each, judged: judged[at] ?? [] }));
  const times = new Map(arrivals.map((arrival, place) => [arrival, conversations[place]?.at]));
  const logOf = (arrival?: Arrival) => spansLogOf(workspaceId, arrival && times.get(arrival));
  const days = [...groupBy(arrivals, (arrival) => logOf(arrival).id).values()];
  const kept = new Set(arrivals.map(({ key }) => key));
  const goneKeys = replacedIds.map(keyOf).filter((key) => !kept.has(key));

  return async (transaction) => {
    for (const [place, own] of (days.length > 0 ? days : [[]]).entries()) {
      const destination = { workspaceId, log: logOf(own[0]), source: "spans", judgedUnder: under } as const;
      await addToLog(transaction, destination, { arrivals: own, texts }, place === 0 ? goneKeys : []);
    }
  };
}
