import { existsSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sum } from "../../base/collections.ts";
import { downloadFile, hasChecksum, type Watching } from "./file.ts";
import { type Dependency, type HubFile, hubSource, type NpmPackage, npmSource } from "./sources.ts";

export type Asset = HubFile | NpmPackage | Dependency;

export type DownloadState = {
  /** `failed` lasts until the next try. */
  status: "absent" | "fetching" | "ready" | "failed";
  bytes: number;
  receivedBytes: number;
  error?: string;
};

export const CANCELLED = "The download was cancelled.";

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

  /** A hub file's path, or a package's folder. */
  pathOf(asset: Asset): string {
    if ("repository" in asset) return join(this.folder, asset.repository, asset.path);
    return join(this.folder, "folder" in asset ? asset.folder : packedName(asset));
  }

  /** It fetches nothing. */
  async state(): Promise<DownloadState> {
    const before = this.current;
    if (before.status !== "absent") return before;
    const missing = await this.missing();
    const arrived = (asset: Asset) =>
      statSync(`${this.pathOf(asset)}.part`, { throwIfNoEntry: false })?.size ?? 0;
    const receivedBytes = before.bytes - sum(missing.map((asset) => asset.bytes - arrived(asset)));
    if (this.current === before)
      this.update({ status: missing.length === 0 ? "ready" : "absent", receivedBytes });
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
    this.running?.stopper.abort(new Error(CANCELLED));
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
      else await installPackage(asset, join(this.folder, packedName(asset)), path, { signal, onProgress });
      before += asset.bytes;
    }
  }

  private async missing(): Promise<Asset[]> {
    const missing: Asset[] = [];
    for (const asset of this.assets) if (!(await this.has(asset))) missing.push(asset);
    return missing;
  }

  private async has(asset: Asset): Promise<boolean> {
    // It appears whole or not at all, and its tarball was checked.
    if ("folder" in asset) return existsSync(this.pathOf(asset));
    const files = Object.entries("repository" in asset ? { "": asset.sha256 } : asset.files);
    const checks = files.map(([file, sha256]) => hasChecksum(join(this.pathOf(asset), file), sha256));
    return !(await Promise.all(checks)).includes(false);
  }

  private update(changes: Partial<DownloadState>): void {
    this.current = { ...this.current, ...changes };
  }
}

/** As `npm pack` names the tarball. */
function packedName({ name, version }: NpmPackage | Dependency): string {
  return `${name.replace("@", "").replace("/", "-")}-${version}`;
}

/**
 * Only unpacks: no script runs, and no dependency is fetched. The tarball stays, so that a damaged file needs no
 * second download, and a tarball that the user put there needs none at all.
 */
async function installPackage(
  asset: NpmPackage | Dependency,
  stem: string,
  folder: string,
  watching: Watching,
) {
  const tarball = `${stem}.tgz`;
  if (!(await hasChecksum(tarball, asset.sha256)))
    await downloadFile(await npmSource(asset), tarball, asset, watching);
  const { extract } = await import("tar");
  const files = "files" in asset ? Object.keys(asset.files) : undefined;
  const scratch = await mkdtemp(`${stem}.unpacking-`);
  try {
    const entries = files?.map((file) => `package/${file}`) ?? [];
    const cwd = join(scratch, "package");
    await mkdir(cwd);
    await extract({ file: tarball, cwd, strip: 1, strict: true, preserveOwner: false }, entries);
    for (const file of files ?? [""]) {
      await mkdir(dirname(join(folder, file)), { recursive: true });
      await rename(join(cwd, file), join(folder, file)).catch((error) => {
        // Another download may have put the whole package there meanwhile.
        if (files || !existsSync(folder)) throw error;
      });
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
