import type { LocalModelState, LocalModelsState } from "../contract/local-models.ts";
import { onHub } from "../models/downloads/sources.ts";
import { DEFAULT_MODEL, readName } from "../models/local/hub.ts";
import { requireAllowedUpstream } from "./access.ts";
import { ApiError, isApiError, notFound } from "./errors.ts";
import type { Services } from "./services.ts";

export async function listLocalModels({ localModels }: Services): Promise<LocalModelsState> {
  const models = await localModels.list().catch(unavailable);
  return { defaultModel: DEFAULT_MODEL, models, activity: localModels.process.activity };
}

export async function lookUpModel(services: Services, name = DEFAULT_MODEL): Promise<LocalModelState> {
  await requireOffered(services, name).catch(unavailable);
  return services.localModels.lookUp(name).catch(unavailable);
}

export async function fetchModel(services: Services, name = DEFAULT_MODEL): Promise<LocalModelState> {
  await requireOffered(services, name).catch(unavailable);
  return services.localModels.fetch(name).catch(unavailable);
}

export async function pauseModel(services: Services, id: string): Promise<LocalModelState> {
  if (!(await services.localModels.has(id))) notFound("model", id);
  return services.localModels.cancel(id);
}

export async function removeModel(services: Services, id: string): Promise<void> {
  if (!(await services.localModels.has(id))) notFound("model", id);
  await services.localModels.remove(id).catch(invalid);
}

/** Native code reads the file, and it fills the disk, so on a shared server the operator decides on any but the default. */
async function requireOffered({ localModels, settings }: Services, name: string): Promise<void> {
  if (await localModels.has(name)) return;
  const { repository } = await Promise.resolve(name).then(readName).catch(invalid);
  if (repository !== DEFAULT_MODEL) requireAllowedUpstream(onHub(repository, repository).url.href, settings);
}

function invalid({ message }: Error): never {
  throw new ApiError("invalid-request", message);
}

function unavailable(error: Error): never {
  throw isApiError(error) ? error : new ApiError("upstream-error", error.message);
}
