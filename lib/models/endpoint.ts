import { baseUrlSchema, type ModelServer } from "../events/model.ts";

type Environment = Record<string, string | undefined>;
type Provider = ModelServer["provider"];

type ConfiguredServer = { provider: Provider; baseUrl: string; hasKey: boolean };

const DEFAULT_URLS = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};

/** Each key in the environment, with the variable or the default that says where it may go. */
const SETTINGS: { provider: Provider; key: string; url?: string; defaultUrl?: string }[] = [
  { provider: "openai-compatible", key: "TOOLGATE_MODEL_API_KEY", url: "TOOLGATE_MODEL_BASE_URL" },
  { provider: "openai", key: "OPENAI_API_KEY", url: "OPENAI_BASE_URL", defaultUrl: DEFAULT_URLS.openai },
  {
    provider: "anthropic",
    key: "ANTHROPIC_API_KEY",
    url: "ANTHROPIC_BASE_URL",
    defaultUrl: DEFAULT_URLS.anthropic,
  },
  {
    provider: "google",
    key: "GOOGLE_GENERATIVE_AI_API_KEY",
    url: "GOOGLE_GENERATIVE_AI_BASE_URL",
    defaultUrl: DEFAULT_URLS.google,
  },
  { provider: "openai-compatible", key: "OPENROUTER_API_KEY", defaultUrl: "https://openrouter.ai/api/v1" },
];

/** Where a server is, and the key that the environment holds for exactly that address. */
export function resolveEndpoint(server: ModelServer, env: Environment): { baseUrl: string; envKey?: string } {
  const configured = readSettings(env);
  const baseUrl = normalize(
    server.provider === "openai-compatible"
      ? server.baseUrl
      : (server.baseUrl ??
          configured.find(({ provider }) => provider === server.provider)?.baseUrl ??
          DEFAULT_URLS[server.provider]),
  );
  const keyed = configured.filter((setting) => setting.key && setting.baseUrl === baseUrl);
  // One address may serve several APIs, as OpenAI's serves both Chat and Responses.
  const envKey = (keyed.find(({ provider }) => provider === server.provider) ?? keyed[0])?.key;
  return envKey ? { baseUrl, envKey } : { baseUrl };
}

/** The servers that the environment names or holds a key for. */
export function configuredServers(env: Environment): ConfiguredServer[] {
  const servers = new Map<string, ConfiguredServer>();
  for (const { provider, baseUrl } of readSettings(env)) {
    const hasKey = resolveEndpoint({ provider, baseUrl }, env).envKey !== undefined;
    servers.set(`${provider} ${baseUrl}`, { provider, baseUrl, hasKey });
  }
  return [...servers.values()];
}

/** A key whose address is set but not valid goes nowhere: the default is not where it was meant for. */
function readSettings(env: Environment): { provider: Provider; baseUrl: string; key?: string }[] {
  return SETTINGS.flatMap(({ provider, key: keyName, url: urlName, defaultUrl }) => {
    const key = env[keyName]?.trim();
    const url = urlName && env[urlName]?.trim();
    const address = baseUrlSchema.safeParse(url || defaultUrl);
    if (!address.success || !(key || url)) return [];
    // Anthropic's own clients take this variable without the version.
    const isBare = provider === "anthropic" && new URL(address.data).pathname === "/";
    return [{ provider, key, baseUrl: normalize(address.data) + (isBare ? "/v1" : "") }];
  });
}

export function normalize(address: string): string {
  const { origin, pathname } = new URL(address);
  return [origin, ...pathname.split("/").filter(Boolean)].join("/");
}
