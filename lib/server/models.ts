import type { ConnectionReport, ServerInfo } from "../contract/replies.ts";
import type { KeyedModel, ListModelsRequest } from "../contract/requests.ts";
import type { Model, ModelServer } from "../events/model.ts";
import type { ModeName } from "../events/vocabulary.ts";
import { connectModel } from "../models/connect.ts";
import { configuredServers, resolveEndpoint } from "../models/endpoint.ts";
import type { ModelHandle } from "../models/handle.ts";
import { listModels } from "../models/list-models.ts";
import { connectLocalModel } from "../models/local/connect.ts";
import { askModel } from "../models/step.ts";
import { suggestModel } from "../models/suggest-model.ts";
import { MODE_LOOPS } from "../modes/loops.ts";
import { SAMPLES } from "../samples/index.ts";
import { simulatedModel } from "../simulation/model.ts";
import { BUILTINS } from "../workspace/builtins.ts";
import { requireAllowedUpstream } from "./access.ts";
import { ApiError } from "./errors.ts";
import type { Services } from "./services.ts";
import type { Settings } from "./settings.ts";

/** The model behind a description, or `undefined` when the user plays it. */
export function openModel(
  model: Model,
  typedKey: string | undefined,
  { settings, localModels }: Services,
  mode: ModeName = "chat",
): ModelHandle | undefined {
  if (model.provider === "manual") return undefined;
  if (model.provider === "simulated") {
    const decider = MODE_LOOPS[mode].simulate;
    return { languageModel: simulatedModel({ seed: model.seed, decider, paceMs: settings.simulatedPaceMs }) };
  }
  if (model.provider === "local") return connectLocalModel(model, localModels);
  const { baseUrl, apiKey } = accessTo(model, typedKey, settings);
  return connectModel({ ...model, baseUrl }, { apiKey });
}

export function accessTo(server: ModelServer, typedKey: string | undefined, settings: Settings) {
  const { baseUrl, envKey } = resolveEndpoint(server, process.env);
  const configured = configuredServers(process.env).map((each) => each.baseUrl);
  requireAllowedUpstream(baseUrl, settings, configured);
  return { baseUrl, apiKey: typedKey || envKey };
}

export function serverInfo({ token }: Settings): ServerInfo {
  return {
    isShared: token !== undefined,
    servers: configuredServers(process.env),
    samples: SAMPLES.map(({ id, workspace }) => ({
      id,
      name: workspace.name,
      mode: workspace.mode ?? "chat",
    })),
  };
}

export async function modelsOf(
  request: ListModelsRequest,
  settings: Settings,
  signal: AbortSignal,
): Promise<{ models: string[]; suggested?: string }> {
  const { baseUrl, apiKey } = accessTo(request, request.apiKey, settings);
  const listed = await listModels({ provider: request.provider, baseUrl }, { apiKey }, signal);
  if (!listed.ok) throw new ApiError("upstream-error", listed.error.message);
  return { models: listed.models, suggested: suggestModel(listed.models) };
}

/** Sends one real request that calls for a tool, which tries the address, the key, the model and tool calling. */
export async function testConnection(
  { apiKey, ...model }: KeyedModel,
  services: Services,
  signal: AbortSignal,
): Promise<ConnectionReport> {
  const handle = openModel(model, apiKey, services);
  if (!handle)
    throw new ApiError("invalid-request", "A model that you play by hand has no connection to test.");
  const startedAt = performance.now();
  const reply = await askModel({
    model: handle,
    system: "",
    messages: [{ role: "user", text: "What time is it? Find out with a tool." }],
    tools: [{ name: "get_time", ...BUILTINS.get_time }],
    signal,
  });
  if (!reply.ok) throw new ApiError("upstream-error", reply.error.message);
  return { latencyMs: Math.round(performance.now() - startedAt), calledTool: reply.calls.length > 0 };
}
