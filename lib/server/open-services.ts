import { LocalModels } from "../models/local/models.ts";
import { SAMPLES } from "../samples/index.ts";
import { forgetLapsedServers } from "../store/leases.ts";
import { openStore } from "../store/open.ts";
import { installSamples } from "../store/workspaces.ts";
import { BatchRunner } from "./batches/runner.ts";
import { SharedClock } from "./clock.ts";
import { Embedders } from "./embeddings/embedders.ts";
import { Background } from "./insights/background.ts";
import { followServer } from "./mcp/follow.ts";
import { McpHub } from "./mcp/hub.ts";
import { ExportQueue } from "./otlp/queue.ts";
import { Recorder } from "./proxy/recorder.ts";
import { RunWriter } from "./proxy/run-writer.ts";
import { ProxySetups } from "./proxy/setups.ts";
import { keepIndexing } from "./runs/indexing.ts";
import { RunKeeper } from "./runs/keeper.ts";
import type { Services } from "./services.ts";
import { readSettings, type Settings } from "./settings.ts";
import { importPool, threadPool } from "./threads/pool.ts";

export async function openServices(settings: Settings): Promise<Services> {
  const store = await openStore(settings);
  const { db } = store;
  await installSamples(db, SAMPLES);
  const clock = new SharedClock(store.readClock);
  await clock.set();
  await forgetLapsedServers(db, clock.now());
  const keeper = new RunKeeper(store, clock);
  await keeper.beat();
  const recorder = new Recorder(new RunWriter(store.recordingDb, settings), keeper);
  const setups = new ProxySetups(db);
  await setups.refresh();
  const stopIndexing = keepIndexing(db);
  const mcp = new McpHub(settings, (key) => followServer(services, key));
  const batches = new BatchRunner(() => services);
  const embedders = new Embedders(db, settings);
  const services: Services = {
    settings,
    db,
    clock,
    keeper,
    recorder,
    setups,
    mcp,
    batches,
    embedders,
    localModels: new LocalModels(settings),
    threads: threadPool,
    exports: new ExportQueue(),
    importThreads: importPool,
    background: new Background(),
    async close() {
      clock.close();
      // Runs go before MCP servers, so that they end as interrupted and do not see their servers fail.
      await recorder
        .close()
        .finally(() => services.background.close())
        .finally(() => batches.close())
        .finally(() => keeper.close())
        .finally(() => mcp.close())
        .finally(() => embedders.local.close())
        .finally(() => services.localModels.close())
        .finally(stopIndexing)
        .finally(setups.close)
        .finally(() => store.close());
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
