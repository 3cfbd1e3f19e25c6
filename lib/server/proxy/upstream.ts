import type { ProxySettings, ProxyState, Upstream } from "../../contract/proxy.ts";
import { type Redact, redactor } from "../../dialects/failure.ts";
import { rulesFor, type WireRules } from "../../dialects/wire-rules.ts";
import type { Model } from "../../events/model.ts";
import { configuredServers, resolveEndpoint } from "../../models/endpoint.ts";
import { checkKey, reach } from "../../models/http.ts";
import { bearerOf, isOwnToken } from "../access.ts";
import { ApiError } from "../errors.ts";
import { accessTo } from "../models.ts";
import type { Services } from "../services.ts";
import type { Settings } from "../settings.ts";
import { getWorkspace } from "../workspaces.ts";
import type { Outgoing } from "./agent-body.ts";
import { waitingRunIds } from "./approvals.ts";
import { saveSettings } from "./save-settings.ts";
import { SIMULATED } from "./simulated.ts";

/** The model behind the proxy, for one request of an agent's. */
export type Connection = {
  model: Model;
  rules: WireRules;
  redact: Redact;
  /** Where completions are asked for, if the model is real. */
  url?: string;
  /** The model to ask for in place of the agent's. */
  modelId?: string;
  /** Sends a request to `url`. */
  post?(outgoing: Outgoing, signal: AbortSignal): Promise<Response>;
  listModels(signal: AbortSignal): Promise<Response>;
};

type RealUpstream = Exclude<Upstream, { provider: "simulated" }>;

/** Marks our own requests. An agent's shell may well give Toolgate the proxy's address as OpenAI's. */
const HOP_HEADER = "x-toolgate-proxy";
/** These choose among the accounts of a key, so they go only where the agent's key goes. */
const ACCOUNT_HEADERS = ["openai-organization", "openai-project"];
/** Unless a redirect is an error, `fetch` keeps a copy of the whole stream in order to send it again. */
const STREAMED = { duplex: "half", redirect: "error", window: null } as const;

export async function getProxy(services: Services, workspaceId: string): Promise<ProxyState> {
  const settings = (await services.setups.read(workspaceId)).proxy;
  const state = { ...settings, waiting: await waitingRunIds(services, workspaceId) };
  const upstream = upstreamOf(settings);
  if (!upstream || upstream.provider === SIMULATED) return { ...state, target: null };
  const { baseUrl, envKey } = resolveEndpoint(upstream, process.env);
  return { ...state, target: { baseUrl: compatibleUrl(upstream, baseUrl), hasKey: envKey !== undefined } };
}

export async function setProxy(
  services: Services,
  workspaceId: string,
  change: Partial<ProxySettings>,
): Promise<ProxyState> {
  await getWorkspace(services, workspaceId);
  if (change.upstream && change.upstream.provider !== SIMULATED)
    accessTo(change.upstream, undefined, services.settings);
  await saveSettings(services.db, workspaceId, change);
  return getProxy(services, workspaceId);
}

/** `asked` is the model that the agent named. */
export function connect(
  proxy: ProxySettings,
  asked: string | undefined,
  headers: Headers,
  settings: Settings,
): Connection {
  const upstream = upstreamOf(proxy);
  if (!upstream) {
    throw new ApiError(
      "no-upstream",
      "This proxy has no model behind it. Choose and save one on the workspace's Deploy screen, or set TOOLGATE_MODEL_BASE_URL.",
    );
  }
  if (headers.has(HOP_HEADER)) {
    throw new ApiError(
      "no-upstream",
      "The model behind this proxy is a Toolgate proxy again. Give it the model server's own address.",
    );
  }
  return upstream.provider === SIMULATED
    ? SIMULATED_CONNECTION
    : realConnection(upstream, asked, headers, settings);
}

const SIMULATED_CONNECTION: Connection = {
  model: { provider: SIMULATED },
  rules: {},
  redact: (text) => text,
  listModels: async () =>
    Response.json({
      object: "list",
      data: [{ id: SIMULATED, object: "model", created: 0, owned_by: "toolgate" }],
    }),
};

function realConnection(
  upstream: RealUpstream,
  asked: string | undefined,
  given: Headers,
  settings: Settings,
): Connection {
  const access = accessTo(upstream, undefined, settings);
  const baseUrl = compatibleUrl(upstream, access.baseUrl);
  const bearer = bearerOf(given);
  const agentKey = access.apiKey || isOwnToken(bearer, settings) ? undefined : bearer;
  const key = access.apiKey ?? agentKey;

  function request(path: string, init: RequestInit): Promise<Response> {
    checkKey(key ?? "");
    const headers = new Headers(init.headers);
    headers.set("content-type", "application/json");
    headers.set(HOP_HEADER, "1");
    if (key) headers.set("authorization", `Bearer ${key}`);
    for (const [name, value] of given)
      if (agentKey && ACCOUNT_HEADERS.includes(name)) headers.set(name, value);
    return reach(baseUrl + path, { ...init, headers });
  }

  const model = {
    provider: "openai-compatible",
    baseUrl,
    id: upstream.id ?? (asked?.trim() || "(unnamed)"),
  } as const;
  return {
    model,
    rules: rulesFor(model),
    // A client that needs no key sends a word such as `ollama`, which a message may hold for itself.
    redact: redactor(agentKey && /^[a-z]{1,10}$/i.test(agentKey) ? undefined : key),
    url: `${baseUrl}/chat/completions`,
    modelId: upstream.id,
    post: ({ body, headers }, signal) =>
      request("/chat/completions", {
        method: "POST",
        body: body as BodyInit,
        headers,
        signal,
        ...(body instanceof ReadableStream && STREAMED),
      }),
    listModels: (signal) => request("/models", { signal }),
  };
}

function upstreamOf({ upstream }: ProxySettings): Upstream | undefined {
  const [first] = configuredServers(process.env);
  return upstream ?? (first && { provider: first.provider, baseUrl: first.baseUrl });
}

/** Each hosted provider also speaks Chat Completions, and only Google does so at another path. */
function compatibleUrl({ provider }: RealUpstream, baseUrl: string): string {
  return provider === "google" ? `${baseUrl}/openai` : baseUrl;
}
