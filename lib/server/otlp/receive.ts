import { LIMITS } from "../../base/limits.ts";
import { type FoundGroup, findGroups, readSteps, replaceGroups, type Sought } from "../../store/spans.ts";
import { hasWorkspace, withWorkspaceLocked } from "../../store/workspace-lock.ts";
import { ApiError, notFound } from "../errors.ts";
import { judgeSpanConversations, spansLogOf } from "../insights/put.ts";
import { readUpToLimit } from "../request.ts";
import type { Services } from "../services.ts";
import { encodingOf, exportResponse, type Signal, TOO_LARGE } from "./http.ts";
import type { FindSteps, Reception } from "./job.ts";

/** How often steps are assembled again, because another server changed their conversations meanwhile. */
const ATTEMPTS = 8;
const MOST_MESSAGES = 5;
const CONTESTED = new ApiError("busy", "Other servers keep changing these conversations. Try again.");

/** Answers an OTLP/HTTP export, once its spans are stored and their calls are counted. */
export async function receive(
  services: Services,
  workspaceId: string,
  signal: Signal,
  request: Request,
): Promise<Response> {
  const encoding = encodingOf(request.headers);
  const compression = request.headers.get("content-encoding")?.trim().toLowerCase() || "identity";
  if (!encoding) throw new ApiError("unsupported-type", "Send application/x-protobuf or application/json.");
  if (!/^(?:identity|gzip)$/.test(compression))
    throw new ApiError("unsupported-type", "Send the body as it is, or compressed with gzip.");
  if (!(await hasWorkspace(services.db, workspaceId))) notFound("workspace", workspaceId);
  if (Number(request.headers.get("content-length")) > LIMITS.otlpBytes) throw TOO_LARGE;
  const bytes = request.body ? await readUpToLimit(request.body, LIMITS.otlpBytes) : Buffer.alloc(0);
  if (!Buffer.isBuffer(bytes)) throw TOO_LARGE;

  const sent = { signal, encoding, isGzipped: compression === "gzip", bytes };
  const { refusals, warnings } = await services.exports.add(workspaceId, bytes.length, async () => {
    const read = await services.threads.run("readExport", sent);
    // If a later portion fails, the exporter sends all again, and the earlier ones change nothing.
    for (const portion of read.portions)
      read.warnings.push(...(await store(services, workspaceId, portion)).warnings);
    return read;
  });
  const messages = [...new Set([...refusals, ...warnings])].slice(0, MOST_MESSAGES);
  for (const message of messages) services.exports.warnOnce(`Spans for workspace ${workspaceId}: ${message}`);
  return exportResponse(signal, encoding, refusals.length, messages.join(" "));
}

async function store(services: Services, workspaceId: string, portion: string): Promise<Reception> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const reception = await tryToStore(services, workspaceId, portion);
    if (reception) return reception;
  }
  throw CONTESTED;
}

/** It gives `undefined`, and stores nothing, if the groups that the steps were assembled with are out of date. */
async function tryToStore(
  services: Services,
  workspaceId: string,
  portion: string,
): Promise<Reception | undefined> {
  const { db, threads } = services;
  const allSought: Sought[] = [];
  const found = new Map<string, FoundGroup>();
  let isStale = false;
  const findSteps: FindSteps = async (sought) => {
    for (const each of sought) allSought.push(each);
    const groups = (await findGroups(db, workspaceId, sought)).filter(({ id }) => !found.has(id));
    const steps = await readSteps(db, groups);
    isStale ||= !steps;
    for (const group of groups) found.set(group.id, group);
    return new Map(steps?.map((text, place) => [groups[place]?.id as string, text]));
  };
  const reception = await threads.run("placeSteps", portion, findSteps);
  const { changed, unchanged } = reception;
  if (isStale) return undefined;
  if (changed.length === 0) return reception;

  const replaced = [...found.values()].filter(({ id }) => !unchanged.has(id));
  const writeConversations = await judgeSpanConversations(
    services,
    workspaceId,
    changed.flatMap(({ conversation }) => conversation ?? []),
    replaced.flatMap(({ conversation }) => (conversation ? JSON.parse(conversation) : [])),
  );
  const groups = changed.map(({ conversation, at, ...group }) => ({
    ...group,
    log_id: spansLogOf(workspaceId, at).id,
    conversation: conversation ? JSON.stringify(conversation.id) : null,
  }));
  const isStored = await withWorkspaceLocked(db, workspaceId, async (transaction) => {
    const now = await findGroups(transaction, workspaceId, allSought);
    if (now.length !== found.size || now.some(({ id, hash }) => found.get(id)?.hash !== hash)) return false;
    await replaceGroups(transaction, workspaceId, replaced, groups);
    await writeConversations(transaction);
    return true;
  });
  return (isStored ?? notFound("workspace", workspaceId)) ? reception : undefined;
}
