import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type DownloadSource, explained, failureAt, request } from "./request.ts";

/** What a file must be. */
export type Pinned = { bytes: number; sha256: string };

export type Watching = { signal: AbortSignal; onProgress(receivedBytes: number): void };

const SILENCE_MS = 60_000;

export async function hasChecksum(path: string, sha256: string): Promise<boolean> {
  const hash = createHash("sha256");
  return pipeline(createReadStream(path), hash).then(
    () => hash.digest("hex") === sha256,
    () => false,
  );
}

/** The file appears at `path` whole and checked, or not at all. What has arrived is kept for the next try. */
export async function downloadFile(
  source: DownloadSource,
  path: string,
  pinned: Pinned,
  watching: Watching,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const partial = await claimPartial(path);
  try {
    await receive(source, partial, pinned.bytes, watching);
  } catch (error) {
    await rename(partial, `${path}.part`).catch(() => undefined);
    throw error;
  }
  if (await hasChecksum(partial, pinned.sha256)) return rename(partial, path);
  await rm(partial, { force: true });
  throw failureAt(source, "sent a file with the wrong checksum");
}

/**
 * Several servers may share the folder, so each writes under a name of its own. It takes over what a failed try put
 * back as `NAME.part`, or what a killed server left.
 */
async function claimPartial(path: string): Promise<string> {
  const [folder, own] = [dirname(path), `${path}.part-${randomUUID()}`];
  for (const name of await readdir(folder)) {
    if (!name.startsWith(`${basename(path)}.part`)) continue;
    const other = join(folder, name);
    try {
      if (name.endsWith(".part") || Date.now() - (await stat(other)).mtimeMs > 2 * SILENCE_MS)
        await rename(other, own);
    } catch {
      // Another server was first.
    }
  }
  return own;
}

/** Appends the rest of the file. It stops as soon as there is too much, which the checksum then shows. */
async function receive(
  source: DownloadSource,
  partial: string,
  bytes: number,
  { signal, onProgress }: Watching,
) {
  const file = await open(partial, "a");
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), SILENCE_MS);
  try {
    let received = (await file.stat()).size;
    if (received >= bytes) return;
    const response = await request(source, AbortSignal.any([signal, silence.signal]), {
      "accept-encoding": "identity",
      ...(received > 0 && { range: `bytes=${received}-` }),
    });
    // A server that knows no ranges sends the whole file.
    if (response.status !== 206) received = 0;
    await file.truncate(received);
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      await file.appendFile(chunk);
      received += chunk.length;
      if (received > bytes) break;
      onProgress(received);
    }
  } catch (error) {
    signal.throwIfAborted();
    if (silence.signal.aborted) throw failureAt(source, `sent nothing for ${SILENCE_MS / 1000} s`);
    throw explained(source, error);
  } finally {
    clearTimeout(timer);
    silence.abort();
    await file.close();
  }
}
