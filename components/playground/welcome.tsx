import { ArrowRight, Play, Wrench } from "lucide-react";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { ModeName } from "@/lib/events/vocabulary.ts";
import type { Example } from "@/lib/workspace/schema.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useServerInfo, useWorkspaces } from "../data/workspaces.ts";
import { MODE_LOOKS } from "../modes/modes.ts";
import { ResetNotice } from "../policy/reset-notice.tsx";
import { ScreenLink } from "../shell/screen-link.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Jobs } from "./jobs.tsx";

/** The sample that shows what real models get wrong most. */
const SUPPORT_DESK = "support-desk";

type WelcomeProps = {
  workspace: StoredWorkspace;
  mode: ModeName;
  examples: Example[];
  isStarting: boolean;
  onPlay(example: Example): void;
};

/** What an empty conversation shows: the workspace's examples, each one click from a run. */
export function Welcome({ workspace, mode, examples, isStarting, onPlay }: WelcomeProps) {
  const { id, tools } = workspace;
  const [first, ...others] = examples;
  const hasSupportDesk = useWorkspaces().data?.some((each) => each.id === SUPPORT_DESK);
  if (tools.length === 0) {
    return (
      <EmptyState
        icon={Wrench}
        title="This workspace has no tools"
        action={
          <ButtonLink variant="primary" href={hrefIn(id, "/catalog")}>
            Add tools
          </ButtonLink>
        }
      >
        Give the model something to call, then come back to watch it try.
      </EmptyState>
    );
  }
  if (!first) return <NoExamples workspace={workspace} mode={mode} />;

  return (
    <div className="@container flex flex-col gap-2">
      <div className="mb-2">
        <h2 className="text-2xl font-semibold tracking-tight text-balance">{MODE_LOOKS[mode].headline}</h2>
        <p className="mt-1.5 text-muted @lg:text-base">{MODE_LOOKS[mode].intro}</p>
      </div>
      <ResetNotice workspace={workspace} />
      <button
        type="button"
        disabled={isStarting}
        onClick={() => onPlay(first)}
        className="flex items-center gap-4 rounded-xl border border-accent/50 bg-accent-soft p-4 text-left hover:border-accent"
      >
        <span className="flex size-10 shrink-0 items-center justify-center rounded-full bg-accent text-on-accent">
          <Play aria-hidden className="size-4 translate-x-px fill-current" />
        </span>
        <span className="min-w-0">
          <span className="block text-2xs font-semibold tracking-wider text-accent uppercase">Demo</span>
          <span className="block text-base font-semibold">
            Start here: {first.title.replace(/^\w(?![A-Z])/, (letter) => letter.toLowerCase())}
          </span>
          <span className="block text-muted">{first.note ?? first.prompt}</span>
        </span>
      </button>
      {mode === "chat" && <Jobs workspaceId={id} />}
      <div className="mt-4 flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
        {others.length > 0 && <h3 className="font-semibold">More examples</h3>}
        {mode === "chat" && hasSupportDesk && id !== SUPPORT_DESK && (
          <ScreenLink
            href={hrefIn(SUPPORT_DESK, "/")}
            className="flex items-center gap-1 rounded text-xs font-medium text-accent hover:underline"
          >
            Invented ids and broken rules, in the Support desk <ArrowRight aria-hidden />
          </ScreenLink>
        )}
      </div>
      <ul aria-label="More examples" className="grid gap-2 @lg:grid-cols-2 @3xl:grid-cols-3">
        {others.map((example) => (
          <li key={`${example.title} ${example.prompt}`} className="flex">
            <button
              type="button"
              disabled={isStarting}
              onClick={() => onPlay(example)}
              className="group flex flex-1 flex-col gap-0.5 rounded-lg border bg-surface px-3 py-2.5 text-left hover:border-accent"
            >
              <span className="flex w-full items-center justify-between font-medium">
                {example.title}
                <Play aria-hidden className="size-3 text-line-strong group-hover:text-accent" />
              </span>
              <span className="text-xs text-muted">{example.note ?? example.prompt}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function NoExamples({ workspace, mode }: Pick<WelcomeProps, "workspace" | "mode">) {
  const workspaces = useWorkspaces().data;
  const sample = useServerInfo().data?.samples.find(
    (each) => each.mode === mode && each.id !== workspace.id && workspaces?.some(({ id }) => id === each.id),
  );
  const action = sample && (
    <ButtonLink href={hrefIn(sample.id, "/")}>See the examples in “{sample.name}”</ButtonLink>
  );
  return (
    <EmptyState
      icon={MODE_LOOKS[mode].icon}
      title={`${MODE_LOOKS[mode].label}, with ${plural(workspace.tools.length, "tool")} in reach`}
      action={action}
    >
      {MODE_LOOKS[mode].intro} To see something go wrong, choose “Inject a fault” below.
    </EmptyState>
  );
}
