import { clip } from "../../base/text.ts";
import type { Column, Plan } from "../../compare/plan.ts";
import { overridePolicy, PRESETS } from "../../compare/presets.ts";
import type { StartBatchRequest } from "../../contract/batches.ts";
import type { KeyedModel } from "../../contract/requests.ts";
import { insertBatch } from "../../store/batches.ts";
import { newId } from "../../store/ids.ts";
import { callableTools } from "../../validator/catalog.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { invalidRequest } from "../errors.ts";
import { openModel } from "../models.ts";
import { currentConfig } from "../runs/start.ts";
import type { Services } from "../services.ts";
import { keysUntil } from "./runner.ts";

export async function startBatch(services: Services, request: StartBatchRequest): Promise<{ id: string }> {
  const { workspaceId, prompts, faults, concurrency, realMcp } = request;
  const workspace = await currentConfig(services, workspaceId);
  const config = realMcp ? withFixedTools(workspace) : withMcpMocked(workspace);
  requireKnownTools(prompts, config);

  const keyed = request.columns.map(({ label, preset, policy, model: own }) => {
    const { apiKey, ...model }: KeyedModel = own ?? request.model ?? { provider: "simulated" };
    if (!openModel(model, apiKey, services))
      invalidRequest("A model that you play by hand cannot be compared.");
    const column: Column = {
      label: label ?? `${PRESETS[preset].label}${Object.keys(policy ?? {}).length > 0 ? ", adjusted" : ""}`,
      preset,
      policy: overridePolicy(overridePolicy(config.policy, PRESETS[preset].policy), policy),
      model,
      typedKey: Boolean(apiKey),
    };
    return { column, apiKey };
  });
  const columns = withDistinctLabels(keyed.map(({ column }) => column));
  if (faults.length > 0) requireOneSeed(columns);

  const approvals = request.approvals ?? (realMcp ? "deny" : "approve");
  const plan: Plan = { prompts, columns, faults, concurrency, approvals, realMcp };
  const keys = keyed.map(({ apiKey }) => apiKey);
  const id = newId("batch");
  await services.batches.takeUp(id, keys, () =>
    insertBatch(services.db, { id, workspaceId, plan, config, keysUntil: keysUntil(services) }),
  );
  return { id };
}

/** A run follows only those servers of which it has a listing. A batch's runs must all have the same tools. */
function withFixedTools(config: RunConfig): RunConfig {
  return { ...config, mcpServers: config.mcpServers.map(({ listed, ...server }) => server) };
}

/** A tool with no behaviour gives a labelled mock result. */
function withMcpMocked(config: RunConfig): RunConfig {
  const tools = config.tools.map((tool) =>
    tool.behavior?.type === "mcp" ? { ...tool, behavior: undefined } : tool,
  );
  return { ...config, tools, mcpServers: [] };
}

function requireKnownTools(prompts: Plan["prompts"], { tools }: RunConfig): void {
  const callable = new Set(callableTools(tools).map(({ name }) => name));
  if (callable.size === 0) invalidRequest("This workspace has no tool to call. Add some in the Catalog.");
  for (const [at, { expected }] of prompts.entries()) {
    const unknown = expected.find((name) => !callable.has(name));
    if (unknown !== undefined)
      invalidRequest(
        `Prompt ${at + 1} expects '${clip(unknown, 80)}', which is not a tool of this workspace.`,
      );
  }
}

/** A fault draws its damage from the simulated model's seed, which is 0 for any other model. */
function requireOneSeed(columns: readonly Column[]): void {
  const seeds = new Set(columns.map(({ model }) => (model.provider === "simulated" ? (model.seed ?? 0) : 0)));
  if (seeds.size > 1)
    invalidRequest(
      "These columns would get different faults, since their seeds differ. Set every seed to 0.",
    );
}

function withDistinctLabels(columns: readonly Column[]): Column[] {
  const isShared = (label: string): boolean => columns.filter((each) => each.label === label).length > 1;
  return columns.map((column, at) =>
    isShared(column.label) ? { ...column, label: `${column.label} (${at + 1})` } : column,
  );
}
