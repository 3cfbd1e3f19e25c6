import type { ImportLogQuery, LogImport } from "@/lib/contract/insights.ts";
import { apiUrl, refusalOf } from "../../data/api.ts";

const BROKEN = "The upload broke off: the server does not answer, or a file changed while it was read.";

type Sending = { signal: AbortSignal; onProgress(share: number): void };

/** Sends files from the disk as they are. `fetch` could not tell how much has gone. */
export function sendLog(
  workspaceId: string,
  files: readonly Blob[],
  query: ImportLogQuery,
  { signal, onProgress }: Sending,
): Promise<LogImport> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    signal.addEventListener("abort", abort);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      const { status, responseText } = request;
      if (status === 0) reject(new Error(BROKEN));
      else if (status < 300) resolve(Promise.resolve(responseText).then(JSON.parse));
      else reject(refusalOf(status, responseText, request.getResponseHeader("www-authenticate") !== null));
    };
    request.open("POST", apiUrl("POST", "/api/workspaces/{id}/logs", { params: { id: workspaceId }, query }));
    const form = new FormData();
    for (const file of files) form.append("file", file, "log");
    request.send(form);
  });
}
