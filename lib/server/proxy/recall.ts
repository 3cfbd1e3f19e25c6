import { setTimeout } from "node:timers/promises";
import { parseExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject, listOr } from "../../base/json/value.ts";
import { type Dialect, type Memo, UNSEEN } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/dialects.ts";
import { firstPayload } from "../../dialects/event-stream.ts";
import { historyIn, memoKey, requestKey } from "../../store/requests.ts";
import { latestRunWith, snapshotText } from "../../store/snapshots.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import type { Services } from "../services.ts";
import { withTimeout } from "../with-timeout.ts";
import type { ProxySetup } from "./setups.ts";
import { connect, type Incoming } from "./upstream.ts";

/** The messages that an upstream keeps under an id, as the agent knows them. */
export type Recalled = { history: JsonObject[]; memo?: Memo };

const PATIENCE_MS = 2_000;
/** Another server may have recorded the reply a moment ago, and not have stored it yet. */
const SHARED_WAITS_MS = [150, 300];

/** Reads them from the run that answered with this id. What never passed this proxy stays out of sight. */
async function recall(
  services: Services,
  workspaceId: string,
  dialect: Dialect,
  id: string,
): Promise<Recalled> {
  const { db, recorder, settings } = services;
  const key = memoKey(id);

  async function snapshots(): Promise<(string | undefined)[]> {
    const queued = recorder.latestWith(workspaceId, key)?.run.snapshots;
    if (queued) return [queued.get(requestKey(1)), queued.get(key)];
    for (const waitMs of [0, ...(settings.databaseUrl ? SHARED_WAITS_MS : [])]) {
      if (waitMs) await setTimeout(waitMs);
      const runId = await latestRunWith(db, workspaceId, key);
      if (runId) return [await snapshotText(db, runId, requestKey(1)), await snapshotText(db, runId, key)];
    }
    return [];
  }

  const found = await withTimeout(PATIENCE_MS, snapshots()).catch((error) => {
    if (!isUnavailable(error)) throw error;
  });
  const [request, kept] = found ?? [];
  if (!request || !kept) return { history: [UNSEEN] };
  const memo: Memo = parseExact(kept);
  return { history: [...historyIn(request, dialect), ...memo.output], memo };
}

/** With the messages that were added to them by another way than a request for a reply. */
export async function recallAll(
  services: Services,
  { workspace, proxy }: ProxySetup,
  incoming: Incoming,
  body: JsonObject,
  id: string,
): Promise<Recalled> {
  const recalled = await recall(services, workspace.id, incoming.dialect, id);
  const { history, memo } = recalled;
  const address = incoming.dialect.addedAt?.(body, memo);
  if (!address) return recalled;
  const { send } = connect(proxy, { ...incoming, ...address, method: "GET" }, services.settings);
  const list = await send?.({ body: Buffer.alloc(0), headers: {} }, AbortSignal.timeout(PATIENCE_MS))
    .then((reply) => firstPayload(reply.body, "a list"))
    .catch(() => undefined);
  const added = list?.has_more === false ? listOr(list.data).filter(isJsonObject) : [UNSEEN];
  return { history: memo ? [...history, ...added] : added, memo };
}

/** For a path that fetches a reply which we guarded, what takes the rejected calls out of the upstream's copy. */
export async function menderOfKept(
  services: Services,
  workspaceId: string,
  path: string,
): Promise<((reply: JsonObject) => JsonObject) | undefined> {
  for (const dialect of DIALECTS) {
    const { kept } = dialect;
    const id = kept?.idAt(path);
    if (!kept || !id) continue;
    const { memo } = await recall(services, workspaceId, dialect, id);
    return memo && ((reply) => kept.mend(reply, memo));
  }
  return undefined;
}
