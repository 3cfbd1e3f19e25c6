import type { RunMisses } from "../../contract/runs.ts";
import { findRepeated } from "../../store/cases.ts";
import { readEvents } from "../../store/event-rows.ts";
import { searchRuns } from "../../store/run-search.ts";
import { runsOfConversation } from "../../store/runs.ts";
import type { Database } from "../../store/tables.ts";
import { hasWorkspace } from "../../store/workspace-lock.ts";
import { findWorkspace } from "../../store/workspaces.ts";
import { casesFromEvents } from "../../tuning/cases/from-run.ts";
import { mergeCases } from "../../tuning/cases/merge.ts";
import { TRAITS } from "../../tuning/lab/subjects.ts";
import { SUBJECTS } from "../../workspace/case-subject.ts";
import type { Case } from "../../workspace/cases.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { configOf } from "./carry-on.ts";
import { getRunSummary } from "./read.ts";

const LATEST_RUNS = 200;

/** The wrong names and invented values of a run's whole conversation, as cases. */
export async function missesAround(services: Services, id: string): Promise<RunMisses> {
  const { db } = services;
  const { conversationId, workspaceId } = await getRunSummary(services, id);
  const runs = (await runsOfConversation(db, conversationId)).filter(({ rejections }) => rejections > 0);
  const known = new Set((await findWorkspace(db, workspaceId))?.tools.map(({ name }) => name));
  const { tools } = await configOf(db, id);
  return {
    cases: await missesIn(
      db,
      runs.map((run) => run.id),
    ),
    absentTools: tools.filter(({ name }) => !known.has(name)).length,
  };
}

/** The misses of a workspace's latest runs that are not among its cases. A batch's were put there on purpose. */
export async function unkeptMisses({ db }: Services, workspaceId: string): Promise<{ cases: Case[] }> {
  if (!(await hasWorkspace(db, workspaceId))) notFound("workspace", workspaceId);
  const ids = new Set<string>();
  for (const subject of SUBJECTS) {
    const gate = TRAITS[subject].sentBy?.gate;
    if (!gate) continue;
    const { runs } = await searchRuns(db, { workspaceId, gate, batches: "hide", limit: LATEST_RUNS });
    for (const { id } of runs.reverse()) ids.add(id);
  }
  const misses = await missesIn(db, ids);
  return { cases: mergeCases(await findRepeated(db, workspaceId, misses), misses).added };
}

async function missesIn(db: Database, runIds: Iterable<string>): Promise<Case[]> {
  const cases: Case[] = [];
  for (const id of runIds) cases.push(...casesFromEvents(id, await readEvents(db, id)).flat());
  return cases;
}
