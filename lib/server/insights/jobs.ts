import { getOrCreate } from "../../base/collections.ts";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import type { LogImport } from "../../contract/insights.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import { takeIn } from "../../insights/intake.ts";
import { createJudge, type Judge } from "../../insights/judge.ts";
import { LogCatalog } from "../../insights/log-catalog.ts";
import { propose } from "../../insights/proposals/propose.ts";
import { Sample } from "../../insights/proposals/sample.ts";
import { NoteTaker } from "../../logs/notes.ts";
import { type LogSource, readLogs } from "../../logs/read-log.ts";
import { readBody, type Texts, writeBody } from "../../store/insights/bodies.ts";
import { type JudgedColumns, judgedColumns } from "../../store/insights/call-rows.ts";
import type { LogBatch } from "../../store/insights/logs.ts";
import type { Embed } from "../../validator/index.ts";
import { filesIn } from "./form-files.ts";

// What worker threads do for Insights. A workspace comes as JSON text, and conversations as stored bodies.

export type Bodies = { bodies: string[]; texts: Texts };

const BATCH = { conversations: 400, characters: 2_000_000 };

/** Each page of a replay comes with the same two workspaces. */
const judges = new RecentCache<Judge>(4);

/** An embedder is a callback of one job, so a judge that has one is not kept. */
export function judgeFor(workspace: string, embed: Embed | undefined): Judge {
  const create = () => createJudge(parseExact(workspace), { embed });
  return embed ? create() : getOrCreate(judges, workspace, create);
}

export const conversationsIn = ({ bodies, texts }: Bodies): KeptConversation[] =>
  bodies.map((body) => readBody(body, texts));

export async function judgeBodies(
  workspace: string,
  embed: Embed | undefined,
  bodies: Bodies,
): Promise<JudgedColumns[][]> {
  const judged = await judgeFor(workspace, embed).judgeAll(conversationsIn(bodies));
  return judged.map(({ calls }) => calls.map(judgedColumns));
}

/** Gives the proposals as JSON text. */
export async function proposeFor(
  workspace: string,
  embed: Embed | undefined,
  next: () => Promise<Bodies | undefined>,
): Promise<string> {
  const sample = new Sample();
  for await (const bodies of ahead(next))
    for (const conversation of conversationsIn(bodies)) sample.add(conversation);
  return stringifyExact(await propose(sample.conversations, parseExact(workspace), { embed }));
}

/** Reads and judges an upload, while the server stores the batch before. `tools` is its catalog, as JSON text. */
export async function readLogFile(
  workspace: string,
  embed: Embed | undefined,
  nextBytes: () => Promise<Uint8Array | undefined>,
  store: (batch: LogBatch) => Promise<void>,
  { formType, wantsTools }: { formType?: string; wantsTools: boolean },
): Promise<Omit<LogImport, "added"> & { tools: string; isRedundant: boolean }> {
  const files: NoteTaker[] = [];
  async function* sources(): AsyncIterable<LogSource> {
    for await (const bytes of formType ? filesIn(ahead(nextBytes), formType) : [ahead(nextBytes)]) {
      const notes = new NoteTaker();
      files.push(notes);
      yield { bytes, notes };
    }
  }
  const catalog = new LogCatalog();
  const read = { conversations: 0, calls: 0 };
  let batch: LogBatch = { arrivals: [], texts: new Map() };
  let characters = 0;
  let storing: Promise<void> | undefined;
  async function flush(): Promise<void> {
    await storing;
    if (batch.arrivals.length > 0) storing = store(batch);
    batch = { arrivals: [], texts: new Map() };
    characters = 0;
  }

  for await (const taken of takeIn(readLogs(sources()), judgeFor(workspace, embed))) {
    for (const { conversation, identity, calls } of taken) {
      const body = writeBody(conversation, batch.texts);
      batch.arrivals.push({ ...identity, ...body, judged: calls.map(judgedColumns) });
      if (wantsTools) catalog.add(conversation);
      read.conversations++;
      read.calls += calls.length;
      characters += body.body.length;
      if (batch.arrivals.length >= BATCH.conversations || characters >= BATCH.characters) await flush();
    }
  }
  await flush();
  await storing;
  return { ...read, files, tools: stringifyExact(catalog.tools()), isRedundant: catalog.isRedundant };
}

/** Asks for the next piece before this one is worked on. */
async function* ahead<Piece>(next: () => Promise<Piece | undefined>): AsyncIterable<Piece> {
  for (let coming = next(), piece = await coming; piece; piece = await coming) {
    coming = next();
    yield piece;
  }
}
