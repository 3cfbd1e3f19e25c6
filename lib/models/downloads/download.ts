import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sum } from "../../base/collections.ts";
import { downloadFile, hasChecksum, type Watching } from "./file.ts";
import { type HubFile, hubSource, type NpmPackage, npmSource } from "./sources.ts";

export type Asset = HubFile | NpmPackage;

export type DownloadState = {
  /** `failed` lasts until the next try. */
  status: "absent" | "fetching" | "ready" | "failed";
  bytes: number;
  receivedBytes: number;
  error?: string;
};

/** A model's files and its runtime, in one folder. What is there and has the right checksum is not fetched. */
export class Download {
  private current: DownloadState;
  private running: { done: Promise<void>; stopper: AbortController } | undefined;

  constructor(
    private readonly folder: string,
    private readonly assets: readonly Asset[],
  ) {
    this.current = { status: "absent", bytes: sum(assets.map(({ bytes }) => bytes)), receivedBytes: 0 };
  }

  /** A hub file's path, or a package's folder. That is named as `npm pack` names the tarball. */
  pathOf(asset: Asset): string {
    return "repository" in asset
      ? join(this.folder, asset.repository, asset.path)
      : join(this.folder, `${asset.name.replace("@", "").replace("/", "-")}-${asset.version}`);
  }

  /** It fetches nothing. */
  async state(): Promise<DownloadState> {
    const before = this.current;
    const isThere = before.status === "absent" && (await this.missing()).length === 0;
    if (isThere && this.current === before) this.update({ status: "ready", receivedBytes: before.bytes });
    return this.current;
  }

  /** Checks every file, and fetches those that are missing or damaged. Callers share one try. */
  complete(): Promise<void> {
    if (this.running) return this.running.done;
    const stopper = new AbortController();
    if (this.current.status !== "ready") this.update({ status: "fetching", error: undefined });
    const done = this.fetchMissing(stopper.signal)
      .then(
        () => this.update({ status: "ready", receivedBytes: this.current.bytes }),
        (error: Error) => {
          this.update({ status: "failed", error: error.message });
          throw error;
        },
      )
      .finally(() => {
        this.running = undefined;
      });
    this.running = { done, stopper };
    return done;
  }

  /** The next try goes on from where this one stops. */
  async cancel(): Promise<void> {
    this.running?.stopper.abort(new Error("The download was cancelled."));
    await this.running?.done.catch(() => undefined);
  }

  private async fetchMissing(signal: AbortSignal): Promise<void> {
    const missing = await this.missing();
    let before = this.current.bytes - sum(missing.map(({ bytes }) => bytes));
    for (const asset of missing) {
      signal.throwIfAborted();
      const onProgress = (bytes: number) =>
        this.update({ status: "fetching", receivedBytes: before + bytes });
      onProgress(0);
      const path = this.pathOf(asset);
      if ("repository" in asset) await downloadFile(hubSource(asset), path, asset, { signal, onProgress });
      else await installPackage(asset, path, { signal, onProgress });
      before += asset.bytes;
    }
  }

  private async missing(): Promise<Asset[]> {
    const missing: Asset[] = [];
    for (const asset of this.assets) {
      const files = Object.entries("repository" in asset ? { "": asset.sha256 } : asset.files);
      const checks = files.map(([file, sha256]) => hasChecksum(join(this.pathOf(asset), file), sha256));
      if ((await Promise.all(checks)).includes(false)) missing.push(asset);
    }
    return missing;
  }

  private update(changes: Partial<DownloadState>): void {
    this.current = { ...this.current, ...changes };
  }
}

/**
 * Only unpacks: no script runs, and no dependency is fetched. The tarball stays, so that a damaged file needs no
 * second download, and a tarball that the user put there needs none at all.
 */
async function installPackage(asset: NpmPackage, folder: string, watching: Watching): Promise<void> {
  const tarball = `${folder}.tgz`;
  if (!(await hasChecksum(tarball, asset.sha256)))
    await downloadFile(await npmSource(asset), tarball, asset, watching);
  const { extract } = await import("tar");
  const files = Object.keys(asset.files);
  const scratch = await mkdtemp(`${folder}.unpacking-`);
  try {
    const entries = files.map((file) => `package/${file}`);
    await extract({ file: tarball, cwd: scratch, strip: 1, strict: true, preserveOwner: false }, entries);
    for (const file of files) {
      await mkdir(dirname(join(folder, file)), { recursive: true });
      await rename(join(scratch, file), join(folder, file));
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
