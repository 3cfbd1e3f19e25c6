import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { getOrCreate } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json/value.ts";
import type { ProxySettings, ProxyState, Upstream } from "../../contract/proxy.ts";
import type { Dialect } from "../../dialects/dialect.ts";
import { dialectAt } from "../../dialects/dialects.ts";
import { type Redact, redactor } from "../../dialects/failure.ts";
import { messages } from "../../dialects/messages/dialect.ts";
import { rulesFor, type WireRules } from "../../dialects/wire-rules.ts";
import type { Model } from "../../events/model.ts";
import { configuredServers, resolveEndpoint } from "../../models/endpoint.ts";
import { checkKey } from "../../models/http.ts";
import { bearerIn, isOwnToken, KEY_HEADER } from "../access.ts";
import { ApiError } from "../errors.ts";
import { accessTo } from "../models.ts";
import type { Services } from "../services.ts";
import type { Settings } from "../settings.ts";
import { getWorkspace } from "../workspaces.ts";
import type { Outgoing } from "./agent-body.ts";
import { waitingRunIds } from "./approvals.ts";
import { saveSettings } from "./save-settings.ts";
import { SIMULATED } from "./simulated.ts";
import { askUpstream, type UpstreamReply } from "./transport.ts";

/** An agent's request, with what follows the base URL in its address. */
export type Incoming = {
  request: IncomingMessage;
  dialect: Dialect;
  path: string;
  search: string;
  method?: string;
};

/** The model behind the proxy, for one request of an agent's. */
export type Connection = {
  model: Model;
  rules: WireRules;
  redact: Redact;
  /** Where the request goes, if the model is real. */
  url?: string;
  /** The `model` to ask for in place of the agent's, if there is one. */
  modelEdit?: JsonObject;
  /** Sends it there. `redact` may know more secrets than the key. */
  send?(outgoing: Outgoing, signal: AbortSignal, redact?: Redact): Promise<UpstreamReply>;
};

type RealUpstream = Exclude<Upstream, { provider: "simulated" }>;

/** Marks our own requests. An agent's shell may well give Toolgate the proxy's address as OpenAI's. */
const HOP_HEADER = "x-toolgate-proxy";
/** These say which version of an API the agent speaks. */
const API_HEADERS = ["anthropic-version", "anthropic-beta", "openai-beta"];
/** These choose among the accounts of a key, so they go only where the agent's key goes. */
const ACCOUNT_HEADERS = [
  "openai-organization",
  "openai-project",
  "anthropic-workspace-id",
  "anthropic-user-profile-id",
];

/** Reading the environment is slow, and a busy proxy uses the same settings for many requests. */
const accesses = new WeakMap<ProxySettings, ReturnType<typeof accessTo>>();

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
  incoming: Incoming,
  settings: Settings,
  asked?: string,
): Connection {
  const upstream = upstreamOf(proxy);
  if (!upstream) {
    throw new ApiError(
      "no-upstream",
      "This proxy has no model behind it. Choose and save one on the workspace's Deploy screen, or set TOOLGATE_MODEL_BASE_URL.",
    );
  }
  if (incoming.request.headers[HOP_HEADER]) {
    throw new ApiError(
      "no-upstream",
      "The model behind this proxy is a Toolgate proxy again. Give it the model server's own address.",
    );
  }
  if (upstream.provider === SIMULATED)
    return { model: { provider: SIMULATED }, rules: {}, redact: (text) => text };

  const { request, path, search } = incoming;
  const access = getOrCreate(accesses, proxy, () => accessTo(upstream, undefined, settings));
  const baseUrl = compatibleUrl(upstream, access.baseUrl);
  const { keys, headers } = access.apiKey
    ? ownKey(access.apiKey, upstream, incoming)
    : agentKeys(request, settings);
  for (const name of API_HEADERS) if (request.headers[name]) headers[name] = request.headers[name];
  // curl labels any body as a form.
  const given = request.headers["content-type"];
  const type = dialectAt(path) || given?.includes("urlencoded") ? undefined : given;
  Object.assign(headers, {
    "content-type": type || "application/json",
    "user-agent": "toolgate",
    [HOP_HEADER]: "1",
  });

  const redactors = keys.map(redactor);
  const redact: Redact = (text) => redactors.reduce((rest, each) => each(rest), text);
  const model = {
    provider: "openai-compatible",
    baseUrl,
    id: upstream.id ?? (asked?.trim() || "(unnamed)"),
  } as const;
  return {
    model,
    rules: rulesFor(model),
    redact,
    url: baseUrl + path,
    modelEdit: upstream.id ? { model: upstream.id } : undefined,
    async send(outgoing, signal, redactAll = redact) {
      checkKey(access.apiKey ?? "");
      const asked = {
        method: incoming.method ?? request.method,
        headers: { ...headers, ...outgoing.headers },
        body: outgoing.body,
        signal,
      };
      return askUpstream(baseUrl + path + search, asked, redactAll);
    },
  };
}

type Credentials = { keys: string[]; headers: OutgoingHttpHeaders };

/** Of the servers that speak Messages besides Anthropic's, some read one header and some the other. */
function ownKey(key: string, { provider }: RealUpstream, { dialect }: Incoming): Credentials {
  const isBearer = dialect !== messages || provider !== "anthropic";
  const headers = {
    ...(isBearer && { authorization: `Bearer ${key}` }),
    ...(dialect === messages && { [KEY_HEADER]: key }),
  };
  return { keys: [key], headers };
}

/** Each goes on in the header that it came in, unless it is this server's token. */
function agentKeys({ headers: given }: IncomingMessage, settings: Settings): Credentials {
  const [bearer, key] = [bearerIn(given.authorization), given[KEY_HEADER]].map((each) =>
    typeof each === "string" && !isOwnToken(each, settings) ? each : undefined,
  );
  const headers: OutgoingHttpHeaders = {
    ...(bearer && { authorization: `Bearer ${bearer}` }),
    ...(key && { [KEY_HEADER]: key }),
  };
  for (const name of ACCOUNT_HEADERS) if ((bearer || key) && given[name]) headers[name] = given[name];
  // A client that needs no key sends a word such as `ollama`, which a message may hold for itself.
  return {
    keys: [bearer, key].flatMap((each) => (each && !/^[a-z]{1,10}$/i.test(each) ? each : [])),
    headers,
  };
}

function upstreamOf({ upstream }: ProxySettings): Upstream | undefined {
  if (upstream) return upstream;
  const [first] = configuredServers(process.env);
  return first && { provider: first.provider, baseUrl: first.baseUrl };
}

/** Each hosted provider also speaks Chat Completions, and only Google does so at another path. */
function compatibleUrl({ provider }: RealUpstream, baseUrl: string): string {
  return provider === "google" ? `${baseUrl}/openai` : baseUrl;
}
