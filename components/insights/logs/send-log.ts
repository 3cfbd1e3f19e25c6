import type { ImportLogQuery, LogImport } from "@/lib/contract/insights.ts";
import { apiUrl, refusalOf } from "../../data/api.ts";

const BROKEN = "The upload broke off: the server does not answer, or the file changed while it was read.";

type Sending = { signal: AbortSignal; onProgress(sentBytes: number): void };

/** Sends a file from the disk as it is. `fetch` could not tell how much of it has gone. */
export function sendLog(
  workspaceId: string,
  file: Blob,
  query: ImportLogQuery,
  { signal, onProgress }: Sending,
): Promise<LogImport> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    signal.addEventListener("abort", abort);
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      const { status, responseText } = request;
      if (status === 0) reject(new Error(BROKEN));
      else if (status < 300) resolve(Promise.resolve(responseText).then(JSON.parse));
      else reject(refusalOf(status, responseText, request.getResponseHeader("www-authenticate") !== null));
    };
    request.open("POST", apiUrl("POST", "/api/workspaces/{id}/logs", { params: { id: workspaceId }, query }));
    request.setRequestHeader("content-type", "application/octet-stream");
    request.send(file);
  });
}
