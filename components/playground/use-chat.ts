import { hasEnded, type ModeName } from "@/lib/events/vocabulary.ts";
import type { Example } from "@/lib/workspace/schema.ts";
import { useModelChoice, withTypedKey } from "../data/model-choice.ts";
import { useConversation, useRun, useStartRun } from "../data/runs.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";

type Message = Pick<Example, "prompt" | "mode" | "options" | "fault"> & {
  conversationId?: string;
  rerunOf?: string;
};

/** The conversation that the address names, and the way to add a run to it or to begin another. */
export function useChat(workspaceId: string) {
  const conversationId = useUrlState("c");
  const conversation = useConversation(conversationId);
  const latestId = conversation.data?.at(-1)?.id;
  const latest = useRun(latestId).data;
  const status = latest?.timeline.status;
  const [model] = useModelChoice();
  const starting = useStartRun();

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
    isWaiting: status === "waiting",
    isStarting,
    error,
    start,
    clear,
  };
}
