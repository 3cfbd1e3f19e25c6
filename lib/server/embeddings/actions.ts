import type { EmbedderChange, EmbedderState } from "../../contract/embeddings.ts";
import { ApiError } from "../errors.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";

export async function getEmbedder(services: Services, id: string): Promise<EmbedderState> {
  await getWorkspace(services, id);
  return services.embedders.stateOf(id);
}

export async function changeEmbedder(
  services: Services,
  id: string,
  change: EmbedderChange,
): Promise<EmbedderState> {
  await getWorkspace(services, id);
  await services.embedders.change(id, change);
  return services.embedders.stateOf(id);
}

/** It answers at once. The state then tells of progress and failure. */
export async function startDownload(services: Services, id: string): Promise<EmbedderState> {
  const { embedders } = services;
  if (!(await getEmbedder(services, id)).endpoint) embedders.local.download.complete().catch(() => undefined);
  return embedders.stateOf(id);
}

export async function cancelDownload(services: Services, id: string): Promise<EmbedderState> {
  await getWorkspace(services, id);
  await services.embedders.local.download.cancel();
  return services.embedders.stateOf(id);
}

export async function embedTexts(
  services: Services,
  id: string,
  texts: string[],
): Promise<{ vectors: number[][] }> {
  const { embedders } = services;
  if ((await getWorkspace(services, id)).policy.intentMatcher !== "meaning") {
    const { endpoint, local } = await embedders.stateOf(id);
    if (!endpoint && local.status !== "ready" && local.status !== "fetching")
      throw new ApiError(
        "embedder-unavailable",
        `${local.model} has not been fetched. Fetch it, or choose the meaning matcher.`,
      );
  }
  return { vectors: await (await embedders.forWorkspace(id))(texts) };
}
