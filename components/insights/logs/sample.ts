import { useQueryClient } from "@tanstack/react-query";
import { api } from "../../data/api.ts";
import { useOpenWorkspace } from "../../data/use-open-workspace.ts";
import { useWorkspaceRequest, useWorkspaces } from "../../data/workspaces.ts";
import { startUploads } from "./uploads.ts";

/** The name of the log, and of its workspace. The log's name is what marks the figures, since it cannot be changed. */
const SAMPLE_NAME = "Made-up sample log";

export const holdsSampleLog = (logs: readonly { name: string }[]): boolean =>
  logs.some(({ name }) => name === SAMPLE_NAME);

/** Opens the sample log in a workspace of its own, which is made the first time. */
export function useOpenSample() {
  const client = useQueryClient();
  const open = useOpenWorkspace();
  const earlier = useWorkspaces().data?.find(({ name }) => name === SAMPLE_NAME);
  const request = useWorkspaceRequest<void>(async () => {
    const found = earlier && (await api("GET", "/api/workspaces/{id}/logs", { params: { id: earlier.id } }));
    if (earlier && found && holdsSampleLog(found.logs)) return earlier;
    const { sampleLog } = await import("@/lib/samples/log.ts");
    const made = await api("POST", "/api/workspaces", { body: { name: SAMPLE_NAME, tools: [] } });
    startUploads(client, made.id, [{ name: SAMPLE_NAME, file: new Blob([sampleLog(Date.now())]) }], true);
    return made;
  });
  return { ...request, open: () => request.mutate(undefined, { onSuccess: ({ id }) => open(id) }) };
}
