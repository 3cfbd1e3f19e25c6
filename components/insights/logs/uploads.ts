// Uploads belong to the tab and not to a component, so that they go on while the user is on another screen.

import type { QueryClient } from "@tanstack/react-query";
import { useMemo, useSyncExternalStore } from "react";
import type { LogImport } from "@/lib/contract/insights.ts";
import { refreshWorkspace } from "../../data/workspaces.ts";
import { refreshCalls } from "../queries.ts";
import type { LogFile } from "./choose-files.ts";
import { sendLog } from "./send-log.ts";

export type Upload = LogFile & {
  key: number;
  workspaceId: string;
  addsTools: boolean;
  status: "waiting" | "sending" | "done" | "failed" | "cancelled";
  sentBytes: number;
  result?: LogImport;
  error?: string;
  stop: AbortController;
};

/** A folder can hold thousands of files, so the screen hears of changes only this often. */
const PUBLISH_MS = 80;
const MOST_NAME_LENGTH = 500;

let uploads: Upload[] = [];
let published: readonly Upload[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;
let lastKey = 0;
/** Files go one at a time, in the order in which they came. */
let queue = Promise.resolve();
const listeners = new Set<() => void>();

export const isUnderWay = ({ status }: Upload): boolean => status === "waiting" || status === "sending";

/** What earlier uploads to the workspace left on the screen makes way for these. */
export function startUploads(
  client: QueryClient,
  workspaceId: string,
  files: readonly LogFile[],
  addsTools: boolean,
): void {
  const batch = files.map(({ name, file }): Upload => {
    const start = { status: "waiting", sentBytes: 0, stop: new AbortController() } as const;
    return { key: ++lastKey, name, file, workspaceId, addsTools, ...start };
  });
  if (!uploads.some((each) => each.workspaceId === workspaceId && isUnderWay(each)))
    dismissUploads(workspaceId);
  uploads = uploads.concat(batch);
  publish();
  queue = queue.then(async () => {
    for (const upload of batch) {
      const ending = await send(upload);
      // The figures arrive together with the word that the import has ended.
      if (upload === batch.at(-1)) {
        if (addsTools) await refreshWorkspace(client, workspaceId);
        await refreshCalls(client, workspaceId);
      }
      update(upload, ending);
    }
  });
}

async function send(upload: Upload): Promise<Partial<Upload>> {
  const { workspaceId, file, name, addsTools, stop } = upload;
  if (stop.signal.aborted) return {};
  update(upload, { status: "sending" });
  const query = { name: name.slice(-MOST_NAME_LENGTH), tools: addsTools ? ("add" as const) : undefined };
  const onProgress = (sentBytes: number): void => update(upload, { sentBytes });
  try {
    const result = await sendLog(workspaceId, file, query, { signal: stop.signal, onProgress });
    return { status: "done", result };
  } catch (error) {
    return stop.signal.aborted ? {} : { status: "failed", error: (error as Error).message };
  }
}

export function cancelUploads(workspaceId: string): void {
  for (const upload of uploads.filter((each) => each.workspaceId === workspaceId && isUnderWay(each))) {
    upload.stop.abort();
    update(upload, { status: "cancelled" });
  }
}

export function dismissUploads(workspaceId: string): void {
  uploads = uploads.filter((each) => each.workspaceId !== workspaceId);
  publish();
}

function update(upload: Upload, changes: Partial<Upload>): void {
  Object.assign(upload, changes);
  timer ??= setTimeout(publish, PUBLISH_MS);
}

const holdTab = (event: Event): void => event.preventDefault();

function publish(): void {
  clearTimeout(timer);
  timer = undefined;
  published = uploads.map((upload) => ({ ...upload }));
  // Closing the tab would cut the upload off, so the browser asks first.
  if (uploads.some(isUnderWay)) addEventListener("beforeunload", holdTab);
  else removeEventListener("beforeunload", holdTab);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const snapshot = (): readonly Upload[] => published;

export function useUploads(workspaceId: string): Upload[] {
  const all = useSyncExternalStore(subscribe, snapshot, snapshot);
  return useMemo(() => all.filter((each) => each.workspaceId === workspaceId), [all, workspaceId]);
}
