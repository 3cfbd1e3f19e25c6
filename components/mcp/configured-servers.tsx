import type { McpOverview } from "@/lib/contract/mcp.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { type OnListed, useMcpAction } from "./use-mcp.ts";

type Config = McpOverview["config"];
type Shared = { workspace: StoredWorkspace; onListed: OnListed };

const EXAMPLE = `{
  "mcpServers": {
    "files": {
      "command": "npx",
      "args": ["-y", "@modelcontextprotocol/server-filesystem", "/path/to/a/folder"]
    }
  }
}`;

export function ConfiguredServers({ config, ...shared }: Shared & { config: Config }) {
  const howTo = (
    <>
      <p className="wrap-anywhere text-muted">
        A stdio server is a command, so it can be named only in a file on the machine that runs Toolgate. Put
        this in <code className="text-xs text-ink">{config.path}</code> and it appears here, with no restart.
        To use another file, start Toolgate with <code className="text-xs text-ink">--mcp-config</code>.
      </p>
      <CodeBlock json text={EXAMPLE} label="the example" />
    </>
  );
  if (config.servers.length === 0) {
    return (
      <>
        {config.problem && <Notice tone="bad">{config.problem}</Notice>}
        {howTo}
      </>
    );
  }
  return (
    <>
      <ul className="divide-y rounded-lg border">
        {config.servers.map((entry) => (
          <ConfiguredRow key={entry.name} entry={entry} {...shared} />
        ))}
      </ul>
      <Disclosure summary="How to add one">{howTo}</Disclosure>
    </>
  );
}

function ConfiguredRow({ entry, workspace, onListed }: Shared & { entry: Config["servers"][number] }) {
  const { name, summary, problem } = entry;
  const connect = useMcpAction(workspace.id, onListed);
  const namesake = workspace.mcpServers.find((server) => server.name === name);
  return (
    <li className="flex flex-col gap-2 px-3 py-2">
      <div className="flex min-h-7 items-center gap-3">
        <p className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 wrap-anywhere">
          <code className="font-medium">{name}</code>
          <span className={problem ? "text-xs text-bad" : "text-xs text-muted"}>{problem ?? summary}</span>
        </p>
        {namesake && (
          <span className="text-xs text-muted">
            {namesake.url ? "Its name is taken" : "In this workspace"}
          </span>
        )}
        {!namesake && !problem && (
          <Button
            small
            aria-label={`Connect ${name}`}
            busy={connect.isPending}
            onClick={() => connect.mutate({ type: "connect", name })}
          >
            Connect
          </Button>
        )}
      </div>
      <ErrorNotice error={connect.error} />
    </li>
  );
}
