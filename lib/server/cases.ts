import { LIMITS } from "../base/limits.ts";
import { plural } from "../base/text.ts";
import type { AddCasesReply, AddCasesRequest, ChangeCasesRequest } from "../contract/cases.ts";
import { countCases, deleteCases, findCases, findRepeated, listCases, putCases } from "../store/cases.ts";
import { newId } from "../store/ids.ts";
import type { Database } from "../store/tables.ts";
import { hasWorkspace, withWorkspaceLocked } from "../store/workspace-lock.ts";
import { type CaseIdentity, labelAfter, mergeCases, withLabel } from "../tuning/cases/merge.ts";
import { conflictMessage } from "../workspace/apply-edit.ts";
import { subjectOf } from "../workspace/case-subject.ts";
import { proposalOf, type StoredCase } from "../workspace/cases.ts";
import type { Edit } from "../workspace/edits.ts";
import { ApiError, notFound } from "./errors.ts";
import type { Services } from "./services.ts";

export async function getCases({ db }: Services, id: string): Promise<{ cases: StoredCase[] }> {
  return (await hasWorkspace(db, id)) ? { cases: await listCases(db, id) } : notFound("workspace", id);
}

export async function findCase(
  { db }: Services,
  id: string,
  call: CaseIdentity,
): Promise<{ case: StoredCase | null }> {
  if (!(await hasWorkspace(db, id))) notFound("workspace", id);
  const [found = null] = await findRepeated(db, id, [call]);
  return { case: found };
}

/** Adds all of the cases or none. */
export async function addCases(
  services: Services,
  id: string,
  { cases, relabel }: AddCasesRequest,
): Promise<AddCasesReply> {
  const reply = await withWorkspaceLocked(services.db, id, async (db) => {
    const merge = mergeCases(await findRepeated(db, id, cases), cases, relabel);
    const room = LIMITS.cases - (await countCases(db, id));
    if (merge.added.length > room) {
      const limit = `A workspace holds at most ${plural(LIMITS.cases, "case")}`;
      throw new ApiError(
        "too-large",
        `${limit}, and this one has room for ${plural(room, "more case")}. Delete some first.`,
      );
    }
    const wished = merge.added.flatMap((item) => item.id ?? []);
    const taken = new Set((await findCases(db, id, wished)).map((item) => item.id));
    const added = merge.added.map((item) => {
      const caseId = item.id === undefined || taken.has(item.id) ? newId("case") : item.id;
      taken.add(caseId);
      return { ...item, id: caseId };
    });
    await putCases(db, id, [...added, ...merge.updated]);
    return { ...merge, added };
  });
  return reply ?? notFound("workspace", id);
}

/** Makes all of the changes or none. Removing a case that is gone already is no error. */
export async function changeCases(
  services: Services,
  id: string,
  { label = [], remove = [] }: ChangeCasesRequest,
): Promise<{ labelled: number; removed: number }> {
  const labels = new Map(label.map((each) => [each.id, each]));
  const reply = await withWorkspaceLocked(services.db, id, async (db) => {
    const found = new Map((await findCases(db, id, [...labels.keys()])).map((item) => [item.id, item]));
    const labelled = [...labels].map(([caseId, change]) => {
      const item = found.get(caseId) ?? notFound("case", caseId);
      const { mine, conflicts } = labelAfter(item, change);
      if (conflicts.length > 0) throw new ApiError("edit-conflict", conflictMessage("A label was"));
      return withLabel(item, { ...change, expected: mine });
    });
    await putCases(db, id, labelled);
    return { labelled: labelled.length, removed: await deleteCases(db, id, remove) };
  });
  return reply ?? notFound("workspace", id);
}

type Rename = { from: string; to: string };

export function renamesIn(edits: readonly Edit[]): Rename[] {
  return edits.flatMap((edit) =>
    edit.type === "put-tool" && edit.base && edit.base.name !== edit.tool.name
      ? { from: edit.base.name, to: edit.tool.name }
      : [],
  );
}

/** Carries tools' new names, in order, into the labels and proposals of a workspace's name cases. */
export async function renameInCases(db: Database, id: string, renames: readonly Rename[]): Promise<void> {
  const renamed = (name: string): string =>
    renames.reduce((now, { from, to }) => (now === from ? to : now), name);
  const changed = (await listCases(db, id))
    .filter((item) => subjectOf(item) === "names")
    .filter((item) =>
      [...(item.expected ?? []), ...(proposalOf(item) ?? [])].some((name) => renamed(name) !== name),
    )
    .map((item) => ({
      ...item,
      expected: item.expected && [...new Set(item.expected.map(renamed))],
      proposed: typeof item.proposed === "string" ? renamed(item.proposed) : item.proposed?.map(renamed),
    }));
  await putCases(db, id, changed);
}
