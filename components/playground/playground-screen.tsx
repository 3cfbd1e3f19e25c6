"use client";

import { ChevronDown, Play, Plus, RotateCcw, SlidersHorizontal } from "lucide-react";
import { type ComponentProps, Suspense, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { examplesOf } from "@/lib/workspace/examples.ts";
import type { Run } from "../data/runs.ts";
import { InspectorPanel, useInspector } from "../inspector/inspector-panel.tsx";
import { MODE_LOOKS } from "../modes/modes.ts";
import { PolicyPanel } from "../policy/policy-panel.tsx";
import { rerunOptions } from "../run-view/rerun.ts";
import { RunView } from "../run-view/run-view.tsx";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { SidePanel } from "../ui/side-panel.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { Composer } from "./composer.tsx";
import { ModeSwitch } from "./mode-switch.tsx";
import { useChat } from "./use-chat.ts";
import { useFollowLatest } from "./use-follow-latest.ts";
import { useMode } from "./use-mode.ts";
import { WaitingRuns } from "./waiting-runs.tsx";
import { Welcome } from "./welcome.tsx";

const COLUMN = "mx-auto flex w-full max-w-4xl flex-col px-4 sm:px-6";

export function PlaygroundScreen() {
  return <WithWorkspace screen={Playground} />;
}

function Playground({ workspace }: { workspace: StoredWorkspace }) {
  const chat = useChat(workspace.id);
  const { conversationId, conversation, isStarting, openRunId, start } = chat;
  const { mode, options, setOptions } = useMode(workspace, conversation.data?.at(-1));
  const { Controls } = MODE_LOOKS[mode];
  const examples = examplesOf(workspace).filter((example) => (example.mode ?? "chat") === mode);
  const inspector = useInspector(chat.latestId);
  const scroller = useFollowLatest(chat.latestId, chat.latest?.timeline);
  const isPolicyDocked = useMediaQuery("(min-width: 60rem)");
  const [isPolicyOpen, setPolicyOpen] = useState(false);

  const runAgain = ({ id, timeline }: Run, look: ComponentProps<typeof Button> = { small: true }) => (
    <Button
      {...look}
      icon={RotateCcw}
      disabled={isStarting || openRunId !== undefined}
      title={`The same message and fault, under the current policy, model and options${id === chat.latestId ? "" : ". Later messages are discarded"}`}
      onClick={() => {
        setPolicyOpen(false);
        if (!timeline.start) return;
        const chosen = rerunOptions(timeline.start.options, conversation.data?.at(-1)?.options, options);
        start({ ...timeline.start, options: chosen, conversationId, rerunOf: id }, () => setOptions(chosen));
      }}
    >
      Run again
    </Button>
  );

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-11 shrink-0 items-center gap-1 border-b bg-surface pr-2 pl-4">
          <h1 className="sr-only">Playground</h1>
          <ModeSwitch mode={mode} onChange={chat.clear} />
          {!isPolicyDocked && (
            <Button small variant="ghost" icon={SlidersHorizontal} onClick={() => setPolicyOpen(true)}>
              Policy
            </Button>
          )}
          {conversationId && examples.length > 0 && (
            <Menu
              align="end"
              trigger={
                <Button small variant="ghost">
                  Examples <ChevronDown aria-hidden />
                </Button>
              }
            >
              {examples.map((example) => (
                <MenuItem
                  key={`${example.title} ${example.prompt}`}
                  icon={Play}
                  onSelect={() => start(example)}
                >
                  {example.title}
                </MenuItem>
              ))}
            </Menu>
          )}
          {conversationId && (
            <Button
              small
              variant="ghost"
              icon={Plus}
              aria-label="New conversation"
              onClick={() => chat.clear(mode)}
            >
              New
            </Button>
          )}
        </div>

        <div ref={scroller} className="relative min-h-0 flex-1 overflow-y-auto">
          <div className={`${COLUMN} min-h-full divide-y *:py-3 sm:*:py-4`}>
            {!conversationId && <WaitingRuns workspaceId={workspace.id} />}
            {!conversationId && (
              <Welcome
                workspace={workspace}
                mode={mode}
                examples={examples}
                isStarting={isStarting}
                onPlay={(example) => start(example)}
              />
            )}
            {conversationId && !conversation.data && (
              <QueryFallback query={conversation} label="Loading the conversation" />
            )}
            {conversation.data?.map(({ id }) => (
              <RunView
                key={id}
                id={id}
                selection={inspector.selection}
                onInspect={inspector.open}
                actions={(run) => run.timeline.end && runAgain(run)}
              />
            ))}
          </div>
        </div>

        <div className={`${COLUMN} relative gap-2 pt-1 pb-3`}>
          <div className="pointer-events-none absolute inset-x-4 bottom-full h-4 bg-linear-to-t from-canvas" />
          <ErrorNotice error={chat.error} />
          <Suspense>
            {Controls && <Controls workspace={workspace} options={options} onChange={setOptions} />}
          </Suspense>
          <Composer
            workspaceId={workspace.id}
            mode={mode}
            openRunId={openRunId}
            isStarting={isStarting}
            onSend={(prompt, fault, onStarted) =>
              start({ prompt, mode, options, fault, conversationId }, onStarted)
            }
          />
        </div>
      </div>

      {/* Shown first, but read and tabbed to after the conversation. */}
      <SidePanel
        title="Policy"
        isDocked={isPolicyDocked}
        isOpen={isPolicyOpen}
        onClose={() => setPolicyOpen(false)}
        className="order-first w-64 border-r"
      >
        <PolicyPanel workspace={workspace} mode={mode} />
        {chat.latest && (
          <div className="sticky bottom-0 mt-auto flex flex-col border-t bg-surface px-4 py-3">
            {runAgain(chat.latest, { variant: "primary" })}
          </div>
        )}
      </SidePanel>
      {conversationId && <InspectorPanel {...inspector} />}
    </div>
  );
}
