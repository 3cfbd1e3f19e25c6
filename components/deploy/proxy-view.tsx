import { ArrowLeftRight } from "lucide-react";
import { useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { formatCount } from "@/lib/base/text.ts";
import type { ProxyState } from "@/lib/contract/proxy.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { ProxyMode } from "@/lib/events/vocabulary.ts";
import { apiUrl } from "../data/api.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useChangeProxy, useProxy } from "../data/proxy.ts";
import { useServerInfo } from "../data/workspaces.ts";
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
import { SNIPPETS } from "./snippets.ts";
import { TestRequest } from "./test-request.tsx";
import { UpstreamForm } from "./upstream-form.tsx";
import { WaitingCalls } from "./waiting-calls.tsx";

const MODE_HINTS: Record<ProxyMode, string> = {
  observe: "Replies pass unchanged. Each call gets the verdict that it would have had.",
  enforce:
    "Only valid calls reach the agent. A rejected one is answered with feedback, and the model is asked again.",
};

const LATEST = 8;

export function ProxyView({ workspace }: { workspace: StoredWorkspace }) {
  const query = useProxy(workspace.id);
  const proxy = query.data;
  if (!proxy) return <QueryFallback query={query} label="Loading the proxy" />;
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]">
      <Guide>
        <GuideItem title="Choose the model behind it">
          <UpstreamForm workspaceId={workspace.id} proxy={proxy} />
        </GuideItem>
        <GuideItem title="Observe, then enforce">
          <ModeChoice workspaceId={workspace.id} proxy={proxy} />
          {proxy.mode === "enforce" && <ApprovalWait workspaceId={workspace.id} proxy={proxy} />}
        </GuideItem>
        <GuideItem title="Point your agent at it">
          <Connect workspaceId={workspace.id} />
        </GuideItem>
      </Guide>
      <div className="contents min-w-0 flex-col gap-6 lg:flex">
        <WaitingCalls workspaceId={workspace.id} waiting={proxy.waiting} />
        <TestRequest workspace={workspace} proxy={proxy} />
        <LatestRequests workspaceId={workspace.id} />
      </div>
    </div>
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
          ? "At 0, a call that needs approval is refused at once, so no unattended agent hangs. Set a time to approve such calls here."
          : "The agent's reply is held while you approve or deny its calls here. A call that nobody answers in time is refused."}{" "}
        Keep the wait shorter than the time-out of the agent's client and of any load balancer, or they hang
        up first.
      </p>
      <ErrorNotice error={change.error} />
    </div>
  );
}

function Connect({ workspaceId }: { workspaceId: string }) {
  const [client, setClient] = useState<keyof typeof SNIPPETS>("url");
  const needsToken = useServerInfo().data?.isShared ?? false;
  const modelsPath = apiUrl("GET", "/api/workspaces/{id}/v1/models", { params: { id: workspaceId } });
  const url = location.origin + modelsPath.replace(/\/models$/, "");
  return (
    <>
      <Segmented
        hideLabel
        label="Client"
        className="w-72 max-w-full"
        options={{ url: "Base URL", python: "Python", node: "Node", curl: "curl" }}
        value={client}
        onChange={(next) => setClient(next)}
      />
      <CodeBlock label="this" text={SNIPPETS[client](url, needsToken)} />
      <p className="text-muted">
        It speaks OpenAI's Chat Completions, streaming or not.
        {needsToken && (
          <>
            {" "}
            This server is shared, so send its token as <code>X-Toolgate-Token</code>.
          </>
        )}
      </p>
    </>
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
