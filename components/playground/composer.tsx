import { ArrowUp, Square } from "lucide-react";
import type { KeyboardEvent } from "react";
import type { Fault } from "@/lib/events/model.ts";
import type { ModeName } from "@/lib/events/vocabulary.ts";
import { useModelChoice } from "../data/model-choice.ts";
import { useStopRun } from "../data/runs.ts";
import { readStored, useStoredState } from "../data/use-stored-state.ts";
import { FaultMenu } from "../model/fault-menu.tsx";
import { ModelButton } from "../model/model-button.tsx";
import { MODE_LOOKS } from "../modes/modes.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

type ComposerProps = {
  workspaceId: string;
  mode: ModeName;
  /** The run that has not ended, if there is one. */
  openRunId: string | undefined;
  isStarting: boolean;
  /** Calls `onStarted` once the run exists. Until then the message stays in the box. */
  onSend(prompt: string, fault: Fault | undefined, onStarted: () => void): void;
};

export function Composer({ workspaceId, mode, openRunId, isStarting, onSend }: ComposerProps) {
  const draftKey = `prompt:${workspaceId}`;
  const [prompt = "", setPrompt] = useStoredState<string>("session", draftKey);
  const [fault, setFault] = useStoredState<Fault>("session", `fault:${workspaceId}:${mode}`);
  const [model] = useModelChoice();
  const stop = useStopRun();
  const canSend = prompt.trim() !== "" && !openRunId && !isStarting;

  function send(): void {
    if (canSend)
      onSend(prompt, fault, () => readStored("session", draftKey) === prompt && setPrompt(undefined));
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <>
      <ErrorNotice error={stop.error} />
      <div className="rounded-xl border border-line-strong bg-surface shadow-xs has-[>textarea:focus]:border-accent">
        <textarea
          aria-label="Message"
          placeholder={
            openRunId ? "You can send again when this run has ended." : MODE_LOOKS[mode].placeholder
          }
          rows={1}
          value={prompt}
          onChange={(event) => setPrompt(event.target.value)}
          onKeyDown={sendOnEnter}
          className="block field-sizing-content max-h-48 w-full resize-none px-3.5 pt-2.5 pb-1 text-base outline-none placeholder:text-muted"
        />
        <div className="flex items-center gap-0.5 px-1.5 pb-1.5">
          <ModelButton />
          {model.provider !== "manual" && <FaultMenu mode={mode} fault={fault} onChange={setFault} />}
          {openRunId ? (
            <Button
              icon={Square}
              aria-label="Stop"
              busy={stop.isPending}
              onClick={() => stop.mutate(openRunId)}
              className="ml-auto"
            >
              <span className="max-sm:hidden">Stop</span>
            </Button>
          ) : (
            <Button
              variant="primary"
              icon={ArrowUp}
              aria-label="Send"
              busy={isStarting}
              disabled={!canSend}
              onClick={send}
              className="ml-auto"
            >
              <span className="max-sm:hidden">Send</span>
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
