import Link from "next/link";
import type { ReactNode } from "react";
import { hrefIn } from "../../data/current-workspace.ts";
import { other } from "../../deploy/snippets/traces.ts";
import { useSite } from "../../deploy/stack-choice.tsx";
import { ChartCard } from "../../tune/lab/chart-parts.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";

/** How calls reach a workspace without a browser. */
export function OtherWays({ workspaceId }: { workspaceId: string }) {
  const site = useSite(workspaceId);
  const deploy = (query?: { view: string }) => hrefIn(workspaceId, "/deploy", query);
  return (
    <ChartCard title="Other ways to send calls">
      <dl className="grid gap-x-6 gap-y-1.5 sm:grid-cols-[13rem_1fr] sm:gap-y-3">
        <Way
          name="The command line"
          label="the command"
          code={`toolgate import logs/ --url ${location.origin} --workspace ${workspaceId}`}
        >
          For a server's logs, or a nightly job.{site.needsToken && " Set TOOLGATE_TOKEN first."}
        </Way>
        <Way name="OpenTelemetry" label="the exporter's settings" code={other.environment(site).code}>
          Spans as they happen.{" "}
          <Link href={deploy({ view: "traces" })} className="text-accent underline">
            Deploy has the lines for your SDK
          </Link>
          .
        </Way>
        <Way name="The proxy" label="the base URL" code={`${site.base}/v1`}>
          Your agent's base URL, once it is{" "}
          <Link href={deploy()} className="text-accent underline">
            set up in Deploy
          </Link>
          .
        </Way>
      </dl>
    </ChartCard>
  );
}

function Way({
  name,
  label,
  code,
  children,
}: Record<"name" | "label" | "code", string> & { children: ReactNode }) {
  return (
    <>
      <dt className="font-medium">
        {name}
        <span className="block text-xs font-normal text-muted">{children}</span>
      </dt>
      <dd className="min-w-0 max-sm:mb-2">
        <CodeBlock text={code} label={label} />
      </dd>
    </>
  );
}
