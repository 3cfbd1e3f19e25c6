import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import type { StartRunRequest } from "@/lib/contract/requests.ts";
import { hasEnded, type ModeName } from "@/lib/events/vocabulary.ts";
import type { Example } from "@/lib/workspace/schema.ts";
import { api, hasCode } from "../data/api.ts";
import { useModelChoice, withTypedKey } from "../data/model-choice.ts";
import { rememberPlayground } from "../data/playground-place.ts";
import { useConversation, useRun } from "../data/runs.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { IN_ORDER } from "../data/workspaces.ts";
import { runInThisTab } from "../modes/code/this-tab.ts";

type Message = Pick<Example, "prompt" | "mode" | "options" | "fault"> & {
  conversationId?: string;
  rerunOf?: string;
};

/** The conversation that the URL names, and the way to add a run to it or to begin another. */
export function useChat(workspaceId: string) {
  const conversationId = useUrlState("c");
  const conversation = useConversation(conversationId);
  const latestId = conversation.data?.at(-1)?.id;
  const latest = useRun(latestId).data;
  const status = latest?.timeline.status;
  const [model] = useModelChoice();
  const starting = useStartRun();
  useRememberedPlace(workspaceId, conversationId, hasCode(conversation.error, "not-found"));

  function start(
    { prompt, mode = "chat", options, fault, conversationId, rerunOf }: Message,
    onStarted?: () => void,
  ): void {
    const request = {
      workspaceId,
      prompt,
      mode,
      options,
      conversationId,
      rerunOf,
      model: withTypedKey(model),
    };
    starting.mutate(model.provider === "manual" ? request : { ...request, fault }, {
      onSuccess(started) {
        onStarted?.();
        setUrlState(
          { c: started.conversationId, at: null },
          started.conversationId === conversationId ? "replace" : "push",
        );
      },
    });
  }

  /** Leaves the conversation for an empty one in the given mode. */
  function clear(mode: ModeName): void {
    starting.reset();
    setUrlState({ c: null, at: null, mode }, "push");
  }

  const openRunId = status && !hasEnded(status) ? latestId : undefined;
  const { isPending: isStarting, error } = starting;
  return {
    conversationId,
    conversation,
    latestId,
    latest,
    openRunId,
    isStarting,
    error,
    start,
    clear,
  };
}

/** Tells the links to the Playground where to come back to. A conversation that was deleted is no such place. */
function useRememberedPlace(workspaceId: string, conversationId: string | undefined, isGone: boolean): void {
  const mode = useUrlState("mode");
  useEffect(() => {
    if (conversationId && !isGone) rememberPlayground(workspaceId, { c: conversationId });
    else rememberPlayground(workspaceId, mode ? { mode } : undefined);
  }, [workspaceId, conversationId, isGone, mode]);
}

function useStartRun() {
  const client = useQueryClient();
  return useMutation({
    scope: IN_ORDER,
    mutationFn: (body: StartRunRequest) => api("POST", "/api/runs", { body }),
    onSuccess({ id, conversationId }, { mode }) {
      if (mode === "code") runInThisTab(id);
      return client.invalidateQueries({ queryKey: ["conversation", conversationId] });
    },
  });
}
