import { RecentCache } from "../../base/recent-cache.ts";
import type { EmbedderChange, EmbedderState, Endpoint } from "../../contract/embeddings.ts";
import {
  configuredAddress,
  configuredEndpoint,
  type EmbeddingsEndpoint,
  endpointEmbedder,
  keyFor,
} from "../../models/embeddings/endpoint.ts";
import { EmbeddingError } from "../../models/embeddings/error.ts";
import { LocalEmbedder } from "../../models/embeddings/local.ts";
import { MINILM } from "../../models/embeddings/minilm.ts";
import { configuredServers, normalize } from "../../models/endpoint.ts";
import { readEndpoint, writeEndpoint } from "../../store/embeddings-endpoints.ts";
import type { Database } from "../../store/tables.ts";
import type { Policy } from "../../validator/index.ts";
import { requireAllowedUpstream } from "../access.ts";
import { ApiError, isApiError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import { type EmbedTexts, withCache } from "./cache.ts";

/** Each has its own cache of vectors. */
const MOST_ENDPOINTS = 8;

/** Gives each workspace its `embed`: its own endpoint's, or else the environment's, or else the local model's. */
export class Embedders {
  readonly local: LocalEmbedder;
  private readonly embedLocally: EmbedTexts;
  private readonly byEndpoint = new RecentCache<EmbedTexts>(MOST_ENDPOINTS);
  /** By workspace, a typed key with the address that it was typed for. It exists only here, in memory. */
  private readonly keys = new Map<string, { baseUrl: string; apiKey: string }>();

  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
  ) {
    this.local = new LocalEmbedder(settings.modelsDir);
    this.embedLocally = served(this.local.embed);
  }

  /** The same function for as long as the settings stay. It fetches and sends nothing until it is called. */
  async forWorkspace(workspaceId: string): Promise<EmbedTexts> {
    return this.at(await readEndpoint(this.db, workspaceId), workspaceId);
  }

  /** The same, but only under a policy that needs one. */
  async under({ intentMatcher }: Policy, workspaceId: string): Promise<EmbedTexts | undefined> {
    return intentMatcher === "meaning" ? this.forWorkspace(workspaceId) : undefined;
  }

  /** The same for an endpoint that has been read already, or with `null` for the server's default. */
  at(own: Endpoint | null, workspaceId = ""): EmbedTexts {
    try {
      const endpoint = this.resolve(own, workspaceId);
      if (!endpoint) return this.embedLocally;
      this.requireAllowed(endpoint);
      const key = JSON.stringify([endpoint.baseUrl, endpoint.model, endpoint.apiKey]);
      const embed = this.byEndpoint.get(key) ?? served(endpointEmbedder(endpoint));
      this.byEndpoint.set(key, embed);
      return embed;
    } catch (error) {
      // A wrong setting stops only what needs a vector.
      return async () => refuse(error);
    }
  }

  async stateOf(workspaceId: string): Promise<EmbedderState> {
    const own = await readEndpoint(this.db, workspaceId);
    const local = { model: MINILM, ...(await this.local.download.state()) };
    const used = this.resolve(own, workspaceId);
    if (!used) return { endpoint: null, local };
    const { apiKey, ...endpoint } = used;
    return {
      endpoint: { ...endpoint, from: own ? "workspace" : "environment", hasKey: Boolean(apiKey) },
      local,
    };
  }

  /** Saves an endpoint once it has given a vector. */
  async change(workspaceId: string, { endpoint: given }: EmbedderChange): Promise<void> {
    const own = given && { baseUrl: normalize(given.baseUrl), model: given.model };
    const apiKey = own && (given.apiKey || this.typedKey(workspaceId, own));
    if (own) {
      this.requireAllowed(own);
      await endpointEmbedder({ ...own, apiKey: apiKey || keyFor(own.baseUrl, process.env) })(["Hello"]).catch(
        refuse,
      );
    }
    await writeEndpoint(this.db, workspaceId, own);
    if (own && apiKey) this.keys.set(workspaceId, { baseUrl: own.baseUrl, apiKey });
    else this.keys.delete(workspaceId);
  }

  private resolve(own: Endpoint | null, workspaceId: string): EmbeddingsEndpoint | undefined {
    if (own) return { ...own, apiKey: this.typedKey(workspaceId, own) ?? keyFor(own.baseUrl, process.env) };
    try {
      return configuredEndpoint(process.env);
    } catch (error) {
      return refuse(error);
    }
  }

  /** Another server may have changed the address since the key was typed. */
  private typedKey(workspaceId: string, { baseUrl }: Endpoint): string | undefined {
    const typed = this.keys.get(workspaceId);
    return typed?.baseUrl === baseUrl ? typed.apiKey : undefined;
  }

  private requireAllowed({ baseUrl }: Endpoint): void {
    const configured = configuredServers(process.env).map((server) => server.baseUrl);
    requireAllowedUpstream(baseUrl, this.settings, configured.concat(configuredAddress(process.env) ?? []));
  }
}

function served(embed: EmbedTexts): EmbedTexts {
  return withCache((texts) => embed(texts).catch(refuse));
}

function refuse(error: unknown): never {
  throw error instanceof EmbeddingError || isApiError(error)
    ? new ApiError("embedder-unavailable", error.message)
    : error;
}
