import { SAMPLES } from "../samples/index.ts";
import { openSqlite } from "../store/sqlite.ts";
import type { Database } from "../store/tables.ts";
import { installSamples } from "../store/workspaces.ts";
import { BatchRunner } from "./batches/runner.ts";
import { McpHub } from "./mcp/hub.ts";
import { RunKeeper } from "./runs/keeper.ts";
import { readSettings, type Settings } from "./settings.ts";

/** What a server process has one of. */
export type Services = {
  settings: Settings;
  db: Database;
  keeper: RunKeeper;
  mcp: McpHub;
  batches: BatchRunner;
  close(): Promise<void>;
};

export async function openServices(settings: Settings): Promise<Services> {
  const db = await openSqlite(settings.dataDir);
  await installSamples(db, SAMPLES);
  const keeper = new RunKeeper(db);
  await keeper.beat();
  const mcp = new McpHub(settings);
  const batches = new BatchRunner(() => services);
  const services: Services = {
    settings,
    db,
    keeper,
    mcp,
    batches,
    async close() {
      await batches.close();
      // Runs go first, so that they end as interrupted and do not see their servers fail.
      await keeper.close().finally(() => mcp.close());
      await db.destroy();
    },
  };
  batches.wake();
  return services;
}

// Next gives each route its own copy of a module, so what they share lives on globalThis.
const shared = globalThis as { toolgateServices?: Promise<Services> };

export function sharedServices(): Promise<Services> {
  shared.toolgateServices ??= openServices(readSettings());
  return shared.toolgateServices;
}

export async function closeSharedServices(): Promise<void> {
  const services = shared.toolgateServices;
  shared.toolgateServices = undefined;
  await (await services)?.close();
}

/** Rejects when the database does not answer. */
export async function checkHealth({ db }: Services): Promise<{ status: "ok" }> {
  await db.selectFrom("workspaces").select("id").limit(1).execute();
  return { status: "ok" };
}
