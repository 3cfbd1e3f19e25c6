// Uploads belong to the tab and not to a component, so that they go on while the user is on another screen.

import type { QueryClient } from "@tanstack/react-query";
import { useMemo, useSyncExternalStore } from "react";
import type { FileNotes, LogImport } from "@/lib/contract/insights.ts";
import { nameOfLog } from "@/lib/logs/file-names.ts";
import { createListeners } from "../../data/listeners.ts";
import { refreshWorkspace } from "../../data/workspaces.ts";
import { refreshCalls } from "../queries.ts";
import type { LogFile } from "./choose-files.ts";
import { sendLog } from "./send-log.ts";

/** Files that were chosen together, and are read as one log. */
export type Upload = {
  files: readonly (LogFile & { notes?: Partial<FileNotes> })[];
  workspaceId: string;
  addsTools: boolean;
  status: "waiting" | "sending" | "done" | "failed" | "cancelled";
  /** How much of it has gone, from 0 to 1. */
  sent: number;
  result?: LogImport;
  error?: string;
  stop: AbortController;
};

const UNREADABLE = "It could not be read, or has changed since it was chosen. Choose it again.";

let uploads: Upload[] = [];
let published: readonly Upload[] = [];
/** Uploads go one at a time, in the order in which they came. */
let queue = Promise.resolve();
const { subscribe, notify } = createListeners();

export const isUnderWay = ({ status }: Upload): boolean => status === "waiting" || status === "sending";

/** What earlier uploads to the workspace left on the screen makes way for these. */
export function startUploads(
  client: QueryClient,
  workspaceId: string,
  files: readonly LogFile[],
  addsTools: boolean,
): void {
  const stop = new AbortController();
  const upload: Upload = { files, workspaceId, addsTools, status: "waiting", sent: 0, stop };
  if (!uploads.some((each) => each.workspaceId === workspaceId && isUnderWay(each)))
    dismissUploads(workspaceId);
  uploads = [...uploads, upload];
  publish();
  queue = queue.then(async () => {
    const ending = await send(upload);
    // The figures arrive together with the word that the import has ended.
    if (addsTools) await refreshWorkspace(client, workspaceId);
    await refreshCalls(client, workspaceId);
    update(upload, ending);
  });
}

async function send(upload: Upload, files: readonly LogFile[] = upload.files): Promise<Partial<Upload>> {
  const { workspaceId, addsTools, stop } = upload;
  if (stop.signal.aborted) return {};
  update(upload, { status: "sending", sent: 0 });
  const name = nameOfLog(files.map((each) => each.name));
  try {
    const result = await sendLog(
      workspaceId,
      files.map(({ file }) => file),
      { name, tools: addsTools ? "add" : undefined },
      { signal: stop.signal, onProgress: (sent) => update(upload, { sent }) },
    );
    const notes = new Map(files.map((each, at) => [each, result.files[at]]));
    const noted = upload.files.map((each) => ({
      ...each,
      notes: notes.get(each) ?? { refusal: UNREADABLE },
    }));
    return { status: "done", result, files: noted };
  } catch (error) {
    if (stop.signal.aborted) return {};
    // A browser gives up the whole form over one file that has changed, as a live log does.
    const readable: LogFile[] = [];
    for (const each of files) if (await isReadable(each.file)) readable.push(each);
    if (readable.length > 0 && readable.length < files.length) return send(upload, readable);
    return { status: "failed", error: (error as Error).message };
  }
}

const isReadable = (file: Blob): Promise<boolean> =>
  file
    .slice(0, 1)
    .text()
    .then(
      () => true,
      () => false,
    );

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
  publish();
}

const holdTab = (event: Event): void => event.preventDefault();

function publish(): void {
  published = uploads.map((upload) => ({ ...upload }));
  // Closing the tab would cut the upload off, so the browser asks first.
  if (uploads.some(isUnderWay)) addEventListener("beforeunload", holdTab);
  else removeEventListener("beforeunload", holdTab);
  notify();
}

const snapshot = (): readonly Upload[] => published;

export function useUploads(workspaceId: string): Upload[] {
  const all = useSyncExternalStore(subscribe, snapshot, snapshot);
  return useMemo(() => all.filter((each) => each.workspaceId === workspaceId), [all, workspaceId]);
}
