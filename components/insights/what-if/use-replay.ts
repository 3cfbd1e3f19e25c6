import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { canonicalJson } from "@/lib/base/json/value.ts";
import type { InsightsFilter, Replay } from "@/lib/contract/insights.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { api, hasCode } from "../../data/api.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { reloadWorkspace } from "../../data/workspaces.ts";
import { lastReplayKey } from "../queries.ts";

const POLL_MS = 300;

/** `subject` is all that the replay's result depends on. */
type Last = { id: string; subject: string };

/** The server refuses these if anything at all was saved in between, where a plain save would be merged. */
export const onlyAt = ({ revision }: StoredWorkspace, edits: readonly Edit[]): Edit[] => [
  { type: "expect-revision", revision },
  ...edits,
];

const replayKey = (id: string | undefined) => ["replay", id];

/** The replay of exactly these edits on exactly this workspace. After any change to either, there is none. */
export function useReplay(
  saved: StoredWorkspace,
  edits: readonly Edit[],
  simulated: InsightsFilter["simulated"],
) {
  const client = useQueryClient();
  const [last, setLast] = useStoredState<Last>("session", lastReplayKey(saved.id));
  const subjectOf = (draft: readonly Edit[]): string =>
    canonicalJson([simulated ?? "", onlyAt(saved, draft)]);
  const query = useQuery({
    queryKey: replayKey(last?.id),
    queryFn: last ? () => api("GET", "/api/replays/{id}", { params: { id: last.id } }) : skipToken,
    refetchInterval: ({ state }) =>
      state.data?.status === "running" && !hasCode(state.error, "not-found") && POLL_MS,
  });
  const keep = (replay: Replay) => client.setQueryData(replayKey(replay.id), replay);

  const cancel = useMutation({
    scope: { id: "replays" },
    mutationFn: (id: string) => api("POST", "/api/replays/{id}/cancel", { params: { id } }),
    onSuccess: keep,
  });
  const start = useMutation({
    scope: { id: "replays" },
    async mutationFn(draft: readonly Edit[]) {
      const body = { edits: onlyAt(saved, draft), filter: { simulated } };
      const replay = await api("POST", "/api/workspaces/{id}/replays", { params: { id: saved.id }, body });
      keep(replay);
      setLast({ id: replay.id, subject: subjectOf(draft) });
    },
    onError: (error) => hasCode(error, "edit-conflict") && reloadWorkspace(client, saved.id),
  });

  // The server forgets a replay after a while.
  const isGone = hasCode(query.error, "not-found");
  const known = isGone ? undefined : query.data;
  const isCurrent = last?.subject === subjectOf(edits) && known?.revision === saved.revision;
  const outdatedId = !isCurrent && known?.status === "running" ? known.id : undefined;
  const stop = cancel.mutate;
  useEffect(() => {
    if (outdatedId) stop(outdatedId);
  }, [outdatedId, stop]);

  return {
    replay: isCurrent && !start.isPending ? known : undefined,
    /** There was a result, for a draft or a workspace that has changed since. */
    isOutdated: !isCurrent && known?.status === "done",
    isStarting: start.isPending,
    error: start.error ?? (isCurrent ? (query.error ?? cancel.error) : null),
    start: start.mutate,
    cancel: () => known && cancel.mutate(known.id),
    forget(): void {
      if (known?.status === "running") cancel.mutate(known.id);
      start.reset();
      setLast(undefined);
    },
  };
}
