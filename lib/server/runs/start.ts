import { overridePolicy } from "../../compare/presets.ts";
import type { RunSummary } from "../../contract/replies.ts";
import type { KeyedModel, StartRunRequest } from "../../contract/requests.ts";
import { FAULTS_BY_MODE } from "../../events/faults.ts";
import { isTranscript } from "../../events/origin.ts";
import { newId } from "../../store/ids.ts";
import { insertRun, runsOfConversation } from "../../store/runs.ts";
import { type RunConfig, runConfigOf } from "../../workspace/schema.ts";
import { ApiError, notFound } from "../errors.ts";
import { openModel } from "../models.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { carryOn } from "./carry-on.ts";
import { getRunSummary } from "./read.ts";

type Place = Pick<RunSummary, "conversationId" | "previousId" | "rerunOf">;

type Started = Pick<RunSummary, "id" | "conversationId">;

export async function startRun(services: Services, request: StartRunRequest): Promise<Started> {
  return startRunUnder(services, await currentConfig(services, request.workspaceId), request);
}

export async function currentConfig(services: Services, workspaceId: string): Promise<RunConfig> {
  return runConfigOf(await getWorkspace(services, workspaceId));
}

/** Starts a run under a configuration that need not be its workspace's present one. */
export async function startRunUnder(
  services: Services,
  config: RunConfig,
  request: StartRunRequest,
): Promise<Started> {
  const { workspaceId, prompt, mode, options, fault } = request;
  const policy = overridePolicy(config.policy, request.policy);
  const { apiKey, ...model }: KeyedModel = request.model ?? { provider: "simulated" };
  if (isTranscript(model))
    throw new ApiError("invalid-request", "A transcript cannot be run. Send it to /api/run-imports.");
  if (fault && model.provider === "manual") {
    throw new ApiError(
      "invalid-request",
      "A fault cannot be injected when you play the model: write the wrong call yourself.",
    );
  }
  if (fault && !FAULTS_BY_MODE[mode].includes(fault.kind)) {
    throw new ApiError(
      "invalid-request",
      `The faults of ${mode} mode are ${FAULTS_BY_MODE[mode].join(", ")}.`,
    );
  }
  const handle = openModel(model, apiKey, services, mode);
  const place = await placeOf(services, request);

  const id = await insertRun(services.db, {
    workspaceId,
    ...place,
    config: { ...config, policy },
    start: {
      type: "run-started",
      prompt,
      mode,
      options,
      model,
      fault,
      policy,
      typedKey: Boolean(apiKey),
      at: Date.now(),
    },
    lease: services.keeper.lease(),
  });
  if (!id) {
    throw new ApiError(
      "conversation-busy",
      "This conversation has a run in progress. Wait for it to end, or stop it.",
    );
  }
  if (apiKey) services.keeper.keys.set(id, apiKey);
  carryOn(services, { id, ...place, workspaceId }, handle);
  return { id, conversationId: place.conversationId };
}

async function placeOf(
  services: Services,
  { workspaceId, conversationId, rerunOf }: StartRunRequest,
): Promise<Place> {
  const inWorkspace = (run: RunSummary): RunSummary => {
    // A run that followed one of these would act on a history that anyone could have written.
    if (run.imported || run.proxy) {
      const kind = run.imported ? "An imported run" : "A request through the proxy";
      throw new ApiError(
        "invalid-request",
        `${kind} cannot be continued or run again. Start a new conversation.`,
      );
    }
    if (run.workspaceId === workspaceId && (conversationId ?? run.conversationId) === run.conversationId)
      return run;
    throw new ApiError(
      "invalid-request",
      "The workspace, the conversation and the run to repeat must belong together.",
    );
  };
  if (rerunOf !== undefined) {
    const original = inWorkspace(await getRunSummary(services, rerunOf));
    return { conversationId: original.conversationId, previousId: original.previousId, rerunOf };
  }
  if (conversationId === undefined) return { conversationId: newId("conv"), previousId: null, rerunOf: null };
  const last =
    (await runsOfConversation(services.db, conversationId)).at(-1) ??
    notFound("conversation", conversationId);
  return { conversationId, previousId: inWorkspace(last).id, rerunOf: null };
}
