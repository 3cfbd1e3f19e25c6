import type { LocalModels } from "../models/local/models.ts";
import type { Database } from "../store/tables.ts";
import type { SharedClock } from "./clock.ts";
import type { Embedders } from "./embeddings/embedders.ts";
import type { Background } from "./insights/background.ts";
import type { McpHub } from "./mcp/hub.ts";
import type { ExportQueue } from "./otlp/queue.ts";
import type { Recorder } from "./proxy/recorder.ts";
import type { ProxySetups } from "./proxy/setups.ts";
import type { RunKeeper } from "./runs/keeper.ts";
import type { Settings } from "./settings.ts";
import type { ThreadPool } from "./threads/pool.ts";

/** The keys typed for a batch, by column. */
export type BatchKeys = (string | undefined)[];

/** What the rest of the server may ask of the runner of batches, which itself uses every other service. */
export type Batches = {
  wake(): void;
  takeUp(id: string, keys: BatchKeys, write: () => Promise<void>): Promise<void>;
};

/** What a server process has one of. */
export type Services = {
  settings: Settings;
  db: Database;
  clock: SharedClock;
  keeper: RunKeeper;
  recorder: Recorder;
  setups: ProxySetups;
  mcp: McpHub;
  batches: Batches;
  embedders: Embedders;
  localModels: LocalModels;
  threads: ThreadPool;
  exports: ExportQueue;
  /** A log holds its thread for as long as it is arriving, so logs have threads of their own. */
  importThreads: ThreadPool;
  background: Background;
  close(): Promise<void>;
};
