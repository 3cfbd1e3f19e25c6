import { parseExact } from "../../base/json/exact.ts";
import { LIMITS } from "../../base/limits.ts";
import type { ImportLogQuery, LogImport } from "../../contract/insights.ts";
import { newId } from "../../store/ids.ts";
import { addToLog, type Destination, keepVerdicts, type LogBatch } from "../../store/insights/logs.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import { ApiError, notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { withTimeout } from "../with-timeout.ts";
import { changeWorkspace, getWorkspace } from "../workspaces.ts";
import { judgingBy } from "./judging.ts";

const PIECE_BYTES = 512 * 1024;
/** A browser shows a refusal only once it has sent the whole file. */
const DRAIN_MS = 20_000;

/** An upload that has stalled must not keep its thread. */
const SILENCE_MS = 120_000;

function cutOff(): never {
  throw new ApiError(
    "invalid-request",
    "The upload was cut off. What was read stays, and sending it again adds the rest.",
  );
}

/** Reads, judges and stores a log as it arrives. The upload goes no faster than that. */
export async function importLog(
  services: Services,
  workspaceId: string,
  query: ImportLogQuery,
  request: Request,
): Promise<LogImport> {
  const reader = request.body?.getReader();
  async function nextBytes(): Promise<Uint8Array | undefined> {
    const pieces: Uint8Array[] = [];
    for (let size = 0; reader && size < PIECE_BYTES; ) {
      const { value } = (await withTimeout(SILENCE_MS, reader.read()).catch(() => undefined)) ?? cutOff();
      if (!value) break;
      pieces.push(value);
      size += value.length;
    }
    return pieces.length > 0 ? Buffer.concat(pieces) : undefined;
  }

  try {
    const workspace = await getWorkspace(services, workspaceId);
    const { settings, under, embed } = await judgingBy(services, workspaceId, workspace);
    const log = { id: newId("log"), name: query.name };
    const destination: Destination = { workspaceId, log, source: "import", judgedUnder: under };
    const added = { conversations: 0, calls: 0, tools: 0 };
    async function store(batch: LogBatch): Promise<void> {
      if (request.signal.aborted) cutOff();
      const stored = (await addToLog(services.db, destination, batch)) ?? notFound("workspace", workspaceId);
      added.conversations += stored.conversations;
      added.calls += stored.calls;
    }
    const formType = /^multipart\/form-data.*/i.exec(request.headers.get("content-type") ?? "")?.[0];
    const { tools, isRedundant, ...read } = await services.importThreads.run(
      "readLogFile",
      settings,
      embed,
      nextBytes,
      store,
      { formType, wantsTools: query.tools === "add" },
    );
    const refusal = formType ? undefined : read.files[0]?.refusal;
    if (refusal) throw new ApiError("invalid-request", refusal);
    const logged: WorkspaceTool[] = parseExact(tools);
    // A workspace that has nothing but this log's tools gives the same verdicts, so the log is not judged again.
    const isBlank = [workspace.tools, workspace.intents, workspace.rules].every(({ length }) => length === 0);
    const next =
      isBlank &&
      isRedundant &&
      logged.length > 0 &&
      (await judgingBy(services, workspaceId, { ...workspace, tools: logged }));
    added.tools = await addTools(services, workspaceId, logged);
    if (next) await keepVerdicts(services.db, log.id, under, next.under);
    return { ...read, added };
  } catch (error) {
    await withTimeout(DRAIN_MS, drain(nextBytes));
    throw error;
  }
}

async function drain(nextBytes: () => Promise<unknown>): Promise<void> {
  while (await nextBytes().catch(() => undefined));
}

/** Adds those that the catalog lacks, and gives their number. */
async function addTools(services: Services, id: string, tools: readonly WorkspaceTool[]): Promise<number> {
  const lacking = (own: readonly WorkspaceTool[]) => {
    const names = new Set(own.map(({ name }) => name));
    return tools.filter(({ name }) => !names.has(name)).slice(0, LIMITS.tools - own.length);
  };
  const count = tools.length > 0 ? lacking((await getWorkspace(services, id)).tools).length : 0;
  if (count > 0)
    await changeWorkspace(services, id, (current) => ({
      ...current,
      tools: [...current.tools, ...lacking(current.tools)],
    }));
  return count;
}
