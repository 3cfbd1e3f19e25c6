import { useState } from "react";
import type { McpChange } from "@/lib/contract/mcp.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Dialog } from "../ui/dialog.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Section } from "../ui/section.tsx";
import { AddressForm } from "./address-form.tsx";
import { ConfiguredServers } from "./configured-servers.tsx";
import { ServerCard } from "./server-card.tsx";
import { type OnListed, useMcpOverview } from "./use-mcp.ts";

export default function McpDialog({ workspace, onClose }: { workspace: StoredWorkspace; onClose(): void }) {
  const overview = useMcpOverview(workspace.id, { watch: true });
  const [listings, setListings] = useState(new Map<string, McpChange[] | undefined>());
  const onListed: OnListed = (name, changes) => setListings((known) => new Map(known).set(name, changes));
  const shared = { workspace, onListed };

  return (
    <Dialog title="MCP servers" shape="wide" onClose={onClose}>
      {workspace.mcpServers.length === 0 ? (
        <p className="text-muted">
          Connect a server to add its tools to this catalog. Their calls run for real, each after your
          approval.
        </p>
      ) : (
        <Section title="In this workspace">
          {workspace.mcpServers.map((server) => (
            <ServerCard
              key={server.name}
              {...shared}
              server={server}
              status={overview.data?.servers.find(({ name }) => name === server.name)}
              changes={listings.get(server.name)}
            />
          ))}
        </Section>
      )}
      <Section title="Connect by address">
        <AddressForm {...shared} />
      </Section>
      <Section title="From the config file">
        {overview.data ? (
          <ConfiguredServers {...shared} config={overview.data.config} />
        ) : (
          <QueryFallback query={overview} label="Reading the config file" />
        )}
      </Section>
    </Dialog>
  );
}
