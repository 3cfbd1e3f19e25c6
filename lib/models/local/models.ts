import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { totalmem } from "node:os";
import { basename, dirname, join } from "node:path";
import { formatSize } from "../../base/text.ts";
import { CANCELLED, Download, type DownloadState } from "../downloads/download.ts";
import type { HubFile } from "../downloads/sources.ts";
import { findOnHub } from "./hub.ts";
import { type Ending, type Listening, ModelProcess } from "./process.ts";
import { RUNTIME_FOLDER, runtimeFor } from "./runtime.ts";
import type { Completion } from "./worker.ts";

export type LocalSettings = { modelsDir: string; modelFile?: string; modelThreads?: number };

export type LocalState = Omit<DownloadState, "status"> & {
  id: string;
  status: DownloadState["status"] | "paused";
  /** Since the download was last started, while it runs. */
  elapsedMs?: number;
};

/** The operator's file has no `file` on the hub. */
type Entry = { weights: string; download: Download; file?: HubFile; startedAt?: number };

const PIN = ".pin.json";

/** The chat models that this server has, or is fetching. An id is `owner/repository/file.gguf`, or the operator's file's name. */
export class LocalModels {
  readonly process = new ModelProcess();
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly settings: LocalSettings) {}

  /** The operator's model, and those whose download has been started. It fetches nothing. */
  async list(): Promise<LocalState[]> {
    return Promise.all((await this.chosen()).map((id) => this.stateOf(id)));
  }

  async has(id: string): Promise<boolean> {
    return (await this.chosen()).includes(id);
  }

  /** Asks the hub what a name means and how large that is, unless the file is here or on its way. */
  async lookUp(name: string): Promise<LocalState> {
    if (await this.has(name)) {
      const state = await this.stateOf(name);
      if (!this.entries.get(name)?.file || ["ready", "fetching"].includes(state.status)) return state;
    }
    const file = await findOnHub(name);
    if (file.bytes > totalmem()) {
      throw new Error(
        `${file.path} is ${formatSize(file.bytes)}, and this machine has ${formatSize(totalmem())} of memory. Choose a smaller model.`,
      );
    }
    return this.stateOf(this.add(file));
  }

  /** Starts or resumes a download, and answers at once. The state then tells of progress and failure. */
  async fetch(name: string): Promise<LocalState> {
    const { id, status } = await this.lookUp(name);
    const entry = this.entryOf(id);
    if (status === "fetching" || status === "ready") return this.stateOf(id);
    if (entry.file) await this.pin(id, entry.file);
    entry.startedAt = Date.now();
    entry.download.complete().catch(() => undefined);
    return this.stateOf(id);
  }

  /** Waits for the download that `fetch` has started. */
  async downloaded(id: string): Promise<void> {
    await this.entryOf(id).download.complete();
  }

  async cancel(id: string): Promise<LocalState> {
    await this.entryOf(id).download.cancel();
    return this.stateOf(id);
  }

  /** Deletes a model from the hub, or as much of it as has arrived. */
  async remove(id: string): Promise<void> {
    await this.cancel(id);
    const { weights, file } = this.entryOf(id);
    if (!file) throw new Error(`${id} is the operator's file, which Toolgate does not delete.`);
    this.process.unload(weights);
    this.entries.delete(id);
    const folder = dirname(weights);
    const beside = (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
    const parts = beside.filter((path) => path.startsWith(`${weights}.part`));
    for (const path of [weights, ...parts, this.pinPath(id)]) await rm(path, { force: true });
  }

  async complete(id: string, request: Completion, listening: Listening): Promise<Ending> {
    const state = (await this.has(id)) ? await this.stateOf(id) : undefined;
    if (state?.status !== "ready") throw new Error(state?.error ?? "Download it first, in the model menu.");
    const { modelsDir, modelThreads: threads } = this.settings;
    const launch = { weights: this.entryOf(id).weights, runtime: join(modelsDir, RUNTIME_FOLDER), threads };
    return this.process.complete(launch, request, listening);
  }

  async close(): Promise<void> {
    this.process.unload();
    await Promise.all([...this.entries.values()].map(({ download }) => download.cancel()));
  }

  private async stateOf(id: string): Promise<LocalState> {
    const { download, weights, file, startedAt = 0 } = this.entryOf(id);
    const { error, ...state } = await download.state();
    if (!file && !existsSync(weights))
      return {
        id,
        ...state,
        status: "failed",
        error: "The file that TOOLGATE_MODEL_FILE names does not exist.",
      };
    if (state.status === "fetching") return { id, ...state, elapsedMs: Date.now() - startedAt };
    const isPaused = error === CANCELLED || (state.status === "absent" && existsSync(`${weights}.part`));
    return isPaused ? { id, ...state, status: "paused" } : { id, ...state, error };
  }

  private entryOf(id: string): Entry {
    const entry = this.entries.get(id);
    if (entry) return entry;
    throw new Error(`This server has no model '${id}'.`);
  }

  private add(file: HubFile): string {
    const id = `${file.repository}/${file.path}`;
    if (this.entries.get(id)?.file?.sha256 === file.sha256) return id;
    void this.entries.get(id)?.download.cancel();
    const download = new Download(this.settings.modelsDir, [...runtimeFor(process), file]);
    this.entries.set(id, { weights: download.pathOf(file), download, file });
    return id;
  }

  /** Read afresh each time, as several servers may share the folder. */
  private async chosen(): Promise<string[]> {
    const { modelsDir, modelFile } = this.settings;
    const ids = modelFile ? [basename(modelFile)] : [];
    if (modelFile && !this.entries.has(basename(modelFile)))
      this.entries.set(basename(modelFile), {
        weights: modelFile,
        download: new Download(modelsDir, runtimeFor(process)),
      });
    for (const name of await readdir(modelsDir).catch(() => [])) {
      const id = name.endsWith(PIN) && name.slice(0, -PIN.length).replaceAll("@", "/");
      if (!id) continue;
      if (!this.entries.has(id))
        await readFile(this.pinPath(id), "utf8")
          .then((text) => this.add(JSON.parse(text)))
          .catch(() => undefined);
      if (this.entries.has(id)) ids.push(id);
    }
    return ids;
  }

  /** Keeps what the hub said of a file, so that it can be checked and used with no network. */
  private async pin(id: string, file: HubFile): Promise<void> {
    await mkdir(this.settings.modelsDir, { recursive: true });
    await writeFile(this.pinPath(id), JSON.stringify(file));
  }

  private pinPath(id: string): string {
    return join(this.settings.modelsDir, id.replaceAll("/", "@") + PIN);
  }
}
