import { stringifyExact } from "../base/json/exact.ts";
import { firstCodePoints } from "../base/text.ts";
import type { StoredWorkspace, WorkspaceSummary } from "../contract/replies.ts";
import { SAMPLES } from "../samples/index.ts";
import { copyCases } from "../store/cases.ts";
import { readEndpoint, writeEndpoint } from "../store/embeddings-endpoints.ts";
import { deleteLogged } from "../store/insights/deletion.ts";
import { inTransaction } from "../store/transaction.ts";
import { withWorkspaceLocked } from "../store/workspace-lock.ts";
import {
  deleteWorkspace,
  findWorkspace,
  insertWorkspace,
  listWorkspaces,
  replaceWorkspace,
} from "../store/workspaces.ts";
import { applyEdit } from "../workspace/apply-edit.ts";
import type { Edit } from "../workspace/edits.ts";
import { serversFromImport } from "../workspace/mcp.ts";
import { withToolRenamed } from "../workspace/rename.ts";
import { type Workspace, type WorkspaceTool, workspaceSchema } from "../workspace/schema.ts";
import { renameInCases, renamesIn } from "./cases.ts";
import { ApiError, notFound } from "./errors.ts";
import { parseInput } from "./request.ts";
import type { Services } from "./services.ts";
import { requireUsableSchemas } from "./threads/jobs.ts";

/** Up to this much JSON is checked in less time than a thread takes to start, so a small edit waits for no upload. */
const QUICK_TOOLS_LENGTH = 30_000;

export async function getWorkspaces({ db }: Services): Promise<{ workspaces: WorkspaceSummary[] }> {
  return { workspaces: await listWorkspaces(db) };
}

export async function getWorkspace({ db }: Services, id: string): Promise<StoredWorkspace> {
  return (await findWorkspace(db, id)) ?? notFound("workspace", id);
}

export async function createWorkspace(services: Services, workspace: Workspace): Promise<{ id: string }> {
  await checkSchemas(services, workspace.tools);
  // However a workspace arrives, its servers have not been agreed to here.
  const mcpServers = serversFromImport(workspace.mcpServers);
  return { id: await insertWorkspace(services.db, { ...workspace, mcpServers }) };
}

export async function copyWorkspace(
  services: Services,
  id: string,
  name: string | undefined,
): Promise<{ id: string }> {
  const { id: _, revision, ...original } = await getWorkspace(services, id);
  const copy = { ...original, name: name ?? `${firstCodePoints(original.name, 47)} copy` };
  return inTransaction(services.db, async (db) => {
    const copyId = await insertWorkspace(db, copy);
    await copyCases(db, id, copyId);
    const endpoint = await readEndpoint(db, id);
    if (endpoint) await writeEndpoint(db, copyId, endpoint);
    return { id: copyId };
  });
}

/** A fresh copy of a sample as it ships, whatever has become of the installed one. */
export function copySample(
  services: Services,
  id: string,
  name: string | undefined,
): Promise<{ id: string }> {
  const { workspace } = SAMPLES.find((sample) => sample.id === id) ?? notFound("sample", id);
  return createWorkspace(services, workspaceSchema.parse({ ...workspace, name: name ?? workspace.name }));
}

/** Applies all of the edits or none. The labels of cases follow a tool that is renamed. */
export async function editWorkspace(
  services: Services,
  id: string,
  edits: readonly Edit[],
): Promise<StoredWorkspace> {
  const renames = renamesIn(edits);
  if (renames.length === 0) return saveEdits(services, id, edits);
  const saved = await withWorkspaceLocked(services.db, id, async (db) => {
    const workspace = await saveEdits({ ...services, db }, id, edits);
    await renameInCases(db, id, renames);
    return workspace;
  });
  return saved ?? notFound("workspace", id);
}

function saveEdits(services: Services, id: string, edits: readonly Edit[]): Promise<StoredWorkspace> {
  return changeWorkspace(services, id, (current, revision) => withEdits(current, revision, edits));
}

/** The workspace as these edits would leave it. It is refused as saving them would be. */
export function draftOf(
  services: Services,
  { id: _, revision, ...saved }: StoredWorkspace,
  edits: readonly Edit[],
): Promise<Workspace> {
  return checked(services, withEdits(saved, revision, edits), saved);
}

function withEdits(current: Workspace, revision: number, edits: readonly Edit[]): Workspace {
  let workspace = current;
  for (const edit of edits) {
    const outcome = applyEdit({ ...workspace, revision }, edit);
    if (!outcome.ok) throw new ApiError(outcome.code, outcome.message);
    workspace = outcome.workspace;
    if (edit.type === "put-tool" && edit.base)
      workspace = withToolRenamed(workspace, edit.base.name, edit.tool.name);
  }
  return workspace;
}

async function checked(services: Services, changed: Workspace, current: Workspace): Promise<Workspace> {
  const next = parseInput(workspaceSchema, changed);
  const known = new Set(current.tools.map(({ parameters }) => parameters));
  await checkSchemas(
    services,
    next.tools.filter(({ parameters }) => !known.has(parameters)),
  );
  return next;
}

/** When another write gets in first, the change is made again on top of it. */
export async function changeWorkspace(
  services: Services,
  id: string,
  change: (current: Workspace, revision: number) => Workspace,
): Promise<StoredWorkspace> {
  for (;;) {
    const { id: _, revision, ...current } = await getWorkspace(services, id);
    const next = await checked(services, change(current, revision), current);
    if (await replaceWorkspace(services.db, id, revision, next))
      return { id, revision: revision + 1, ...next };
  }
}

export async function removeWorkspace(services: Services, id: string): Promise<{ id: string }> {
  const { db, mcp } = services;
  for (const server of (await getWorkspace(services, id)).mcpServers) mcp.release(server);
  await deleteLogged(db, id);
  const isDeleted = await withWorkspaceLocked(db, id, async (transaction) => {
    // An exporter may have sent more meanwhile.
    await deleteLogged(transaction, id);
    return deleteWorkspace(transaction, id);
  });
  return isDeleted ? { id } : notFound("workspace", id);
}

async function checkSchemas({ threads }: Services, tools: readonly WorkspaceTool[]): Promise<void> {
  const json = stringifyExact(tools);
  return json.length > QUICK_TOOLS_LENGTH ? threads.run("checkSchemas", json) : requireUsableSchemas(tools);
}
