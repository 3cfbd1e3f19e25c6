import { hrefIn } from "../data/current-workspace.ts";
import { ButtonLink } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Guide, GuideItem } from "./guide-list.tsx";
import type { Stack } from "./snippets/stacks.ts";
import { TokenHint, useSite, useSnippet } from "./stack-choice.tsx";

export function TracesView({ workspaceId, traces }: { workspaceId: string; traces: Stack["traces"] }) {
  const site = useSite(workspaceId);
  const { install, code = "" } = useSnippet(traces, site) ?? {};
  return (
    <Guide>
      {install && (
        <GuideItem title="Install OpenTelemetry">
          <CodeBlock label="the command" text={install} />
        </GuideItem>
      )}
      <GuideItem
        title={install ? "Run this before your agent starts" : "Point your OpenTelemetry exporter here"}
      >
        <CodeBlock nowrap label="the snippet" text={code} />
        {!install && (
          <p className="text-muted">
            Spans must hold the messages, so turn on your instrumentation's capture of content. If you have
            none yet, choose the SDK that your agent calls its model with.
          </p>
        )}
        <TokenHint site={site} />
      </GuideItem>
      <GuideItem title="See which calls go wrong">
        <p className="text-muted">Each call is judged as its span arrives. Nothing is stopped or changed.</p>
        <ButtonLink className="self-start" href={hrefIn(workspaceId, "/insights")}>
          Open Insights
        </ButtonLink>
      </GuideItem>
    </Guide>
  );
}
