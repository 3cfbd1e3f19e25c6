import Link from "next/link";
import type { ReactNode } from "react";
import { hrefIn } from "../../data/current-workspace.ts";
import { useServerInfo } from "../../data/workspaces.ts";
import { ChartCard } from "../../tune/lab/chart-parts.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";

/** How calls reach a workspace without a browser. */
export function OtherWays({ workspaceId }: { workspaceId: string }) {
  const needsToken = useServerInfo().data?.isShared ?? false;
  const base = `${location.origin}/api/workspaces/${workspaceId}`;
  const exporter = [
    `OTEL_EXPORTER_OTLP_ENDPOINT=${base}/otlp`,
    "OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf",
    ...(needsToken ? ['OTEL_EXPORTER_OTLP_HEADERS="x-toolgate-token=$TOOLGATE_TOKEN"'] : []),
  ];
  return (
    <ChartCard title="Other ways to send calls">
      <dl className="grid gap-x-6 gap-y-1.5 sm:grid-cols-[13rem_1fr] sm:gap-y-3">
        <Way
          name="The command line"
          label="the command"
          code={`toolgate import logs/ --url ${location.origin} --workspace ${workspaceId}`}
        >
          For a server's logs, or a nightly job.{needsToken && " Set TOOLGATE_TOKEN first."}
        </Way>
        <Way name="OpenTelemetry" label="the exporter's settings" code={exporter.join("\n")}>
          Spans as they happen. Turn on the capture of message content.
        </Way>
        <Way name="The proxy" label="the base URL" code={`${base}/v1`}>
          Your agent's base URL, once it is{" "}
          <Link href={hrefIn(workspaceId, "/deploy")} className="text-accent underline">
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
