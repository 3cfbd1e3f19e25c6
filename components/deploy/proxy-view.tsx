import { ArrowLeftRight } from "lucide-react";
import { LIMITS } from "@/lib/base/limits.ts";
import { formatCount } from "@/lib/base/text.ts";
import type { ProxyState } from "@/lib/contract/proxy.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { ProxyMode } from "@/lib/events/vocabulary.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useChangeProxy, useProxy } from "../data/proxy.ts";
import { RecordingNotice } from "../runs/recording-notice.tsx";
import { RunList } from "../runs/run-list.tsx";
import { useRunSearch } from "../runs/use-runs.ts";
import { ButtonLink } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Section } from "../ui/section.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Guide, GuideItem } from "./guide-list.tsx";
import type { Proxied } from "./snippets/stacks.ts";
import { TokenHint, useSite, useSnippet } from "./stack-choice.tsx";
import { TestRequest } from "./test-request.tsx";
import { UpstreamForm } from "./upstream-form.tsx";
import { WaitingCalls } from "./waiting-calls.tsx";

const MODE_HINTS: Record<ProxyMode, string> = {
  observe: "Replies pass unchanged. Each call gets the verdict that it would have had.",
  enforce:
    "Only valid calls reach the agent. A rejected one is answered with feedback, and the model is asked again.",
};

const LATEST = 8;

export function ProxyView({ workspace, stack }: { workspace: StoredWorkspace; stack: Proxied }) {
  const site = useSite(workspace.id);
  const snippet = useSnippet(stack.proxy, site) ?? "";
  const query = useProxy(workspace.id);
  const proxy = query.data;
  if (!proxy) return <QueryFallback query={query} label="Loading the proxy" />;
  return (
    <>
      <RecordingNotice />
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
        <Guide>
          <GuideItem title="Point it at the proxy">
            <CodeBlock nowrap label="the snippet" text={snippet} />
            <TokenHint site={site} />
          </GuideItem>
          <GuideItem title="Choose the model behind the proxy">
            <UpstreamForm workspaceId={workspace.id} proxy={proxy} />
          </GuideItem>
          <GuideItem title="Observe, then enforce">
            <ModeChoice workspaceId={workspace.id} proxy={proxy} />
            {proxy.mode === "enforce" && <ApprovalWait workspaceId={workspace.id} proxy={proxy} />}
          </GuideItem>
        </Guide>
        <div className="contents min-w-0 flex-col gap-6 lg:flex">
          <WaitingCalls workspaceId={workspace.id} waiting={proxy.waiting} />
          <TestRequest workspace={workspace} proxy={proxy} dialect={stack.dialect} />
          <LatestRequests workspaceId={workspace.id} />
        </div>
      </div>
    </>
  );
}

function ModeChoice({ workspaceId, proxy }: { workspaceId: string; proxy: ProxyState }) {
  const change = useChangeProxy(workspaceId);
  const mode = (change.isPending && change.variables.mode) || proxy.mode;
  return (
    <>
      <Segmented
        hideLabel
        label="Mode"
        className="w-52"
        options={{ observe: "Observe", enforce: "Enforce" }}
        value={mode}
        onChange={(next) => change.mutate({ mode: next })}
      />
      <p className="text-muted">
        {MODE_HINTS[mode]} The tools are the request's own; the rules and the policy are this workspace's.
      </p>
      <ErrorNotice error={change.error} />
    </>
  );
}

function ApprovalWait({ workspaceId, proxy }: { workspaceId: string; proxy: ProxyState }) {
  const change = useChangeProxy(workspaceId);
  const seconds =
    (change.isPending ? change.variables.approvalWaitSeconds : undefined) ?? proxy.approvalWaitSeconds;
  return (
    <div className="flex flex-col gap-2 border-t pt-3">
      <NumberField
        label="Wait for approval"
        unit={`seconds, up to ${formatCount(LIMITS.approvalWaitSeconds)}`}
        value={seconds}
        min={0}
        max={LIMITS.approvalWaitSeconds}
        step={1}
        onCommit={(next) => change.mutate({ approvalWaitSeconds: next ?? 0 })}
      />
      <p className="text-muted">
        {seconds === 0
          ? "At 0, a call that needs approval is refused at once. Set a time to approve such calls here."
          : "The reply is held while you approve or deny its calls here, and one that nobody answers is refused. Keep the wait below the time-outs of the agent's client and of any load balancer."}
      </p>
      <ErrorNotice error={change.error} />
    </div>
  );
}

function LatestRequests({ workspaceId }: { workspaceId: string }) {
  const pages = useRunSearch({ workspaceId, mode: "proxy" });
  const runs = pages.data?.pages[0]?.runs.slice(0, LATEST);
  const all = (
    <ButtonLink small variant="ghost" href={hrefIn(workspaceId, "/runs", { mode: "proxy" })}>
      All in Runs
    </ButtonLink>
  );
  return (
    <Section title="Latest requests" aside={runs?.length ? all : undefined}>
      {!runs && <QueryFallback query={pages} label="Loading requests" />}
      {runs?.length === 0 && (
        <div className="flex rounded-xl border border-dashed">
          <EmptyState icon={ArrowLeftRight} title="No requests yet">
            Each one appears here as it arrives, with its calls and their verdicts. Its misses can go to Tune.
          </EmptyState>
        </div>
      )}
      {runs && runs.length > 0 && <RunList runs={runs} showsWorkspace={false} />}
    </Section>
  );
}
