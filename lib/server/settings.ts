import { join, resolve } from "node:path";

export type Settings = {
  dataDir: string;
  /** Setting one keeps the data in PostgreSQL, and not in the data directory. */
  databaseUrl: string | undefined;
  /** Setting one makes the server shared: every request needs it, and outgoing addresses are restricted. */
  token: string | undefined;
  /** Host names that the server answers to, besides loopback. */
  allowedHosts: string[];
  /** Addresses that a shared server may connect to. */
  allowedUpstreams: string[];
  /** The file that names MCP servers. Only the default one may be missing. */
  mcpConfig: { path: string; isDefault: boolean };
  /** Where fetched models and their runtimes are kept. */
  modelsDir: string;
  /** A GGUF file of the operator's, which the model menu offers. */
  modelFile: string | undefined;
  modelThreads: number | undefined;
  /** The simulated model's pause between words. */
  simulatedPaceMs: number;
};

/** A command's flag wins over the environment. */
export function readSettings(
  env: NodeJS.ProcessEnv = process.env,
  flags: { dataDir?: string } = {},
): Settings {
  const pace = Number(env.TOOLGATE_SIMULATED_PACE_MS || Number.NaN);
  const dataDir = resolve(flags.dataDir || env.TOOLGATE_DATA_DIR || ".toolgate");
  const mcpConfig = env.TOOLGATE_MCP_CONFIG;
  return {
    dataDir,
    databaseUrl: env.DATABASE_URL?.trim() || undefined,
    token: env.TOOLGATE_TOKEN || undefined,
    allowedHosts: list(env.TOOLGATE_ALLOWED_HOSTS?.toLowerCase()),
    allowedUpstreams: list(env.TOOLGATE_ALLOWED_UPSTREAMS),
    mcpConfig: { path: mcpConfig ? resolve(mcpConfig) : join(dataDir, "mcp.json"), isDefault: !mcpConfig },
    modelsDir: resolve(env.TOOLGATE_MODELS_DIR || join(dataDir, "models")),
    modelFile: env.TOOLGATE_MODEL_FILE ? resolve(env.TOOLGATE_MODEL_FILE) : undefined,
    modelThreads: Math.max(0, Number.parseInt(env.TOOLGATE_MODEL_THREADS ?? "", 10)) || undefined,
    simulatedPaceMs: pace >= 0 ? pace : 10,
  };
}

function list(text = ""): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
