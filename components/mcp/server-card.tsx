import { Check, KeyRound, type LucideIcon, Moon, RefreshCw, ShieldQuestion, Unplug, X } from "lucide-react";
import { useState } from "react";
import { nameList } from "@/lib/base/name-list.ts";
import { clip, plural } from "@/lib/base/text.ts";
import type { McpChange, McpStatus } from "@/lib/contract/mcp.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { McpServer } from "@/lib/workspace/mcp.ts";
import { leftOutOf, toolsOn } from "@/lib/workspace/mcp-tools.ts";
import { hasCode } from "../data/api.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Switch } from "../ui/switch.tsx";
import { ChangeReport } from "./change-report.tsx";
import { DisconnectPrompt } from "./disconnect-prompt.tsx";
import { ServerTools } from "./server-tools.tsx";
import { TokenField } from "./token-field.tsx";
import { type OnListed, useMcpAction } from "./use-mcp.ts";

const STATES: Record<McpStatus["state"], { label: string; tone: Tone; icon: LucideIcon }> = {
  connected: { label: "Connected", tone: "ok", icon: Check },
  idle: { label: "Connects when called", tone: "neutral", icon: Moon },
  failed: { label: "Failed", tone: "bad", icon: X },
  "needs-token": { label: "Needs a token", tone: "warn", icon: KeyRound },
  unconfirmed: { label: "Not confirmed", tone: "warn", icon: ShieldQuestion },
};

type ServerCardProps = {
  workspace: StoredWorkspace;
  server: McpServer;
  status: McpStatus | undefined;
  changes: McpChange[] | undefined;
  onListed: OnListed;
};

export function ServerCard({ workspace, server, status, changes, onListed }: ServerCardProps) {
  const { name, url, unconfirmed } = server;
  const action = useMcpAction(workspace.id, onListed);
  const [token, setToken] = useState("");
  const [isLeaving, setLeaving] = useState(false);
  const pending = action.isPending ? action.variables : undefined;
  const tools = toolsOn(workspace.tools, name);
  const leftOut = leftOutOf(workspace.tools, server);
  const readOnlyCount = tools.filter(({ behavior }) => behavior.readOnly).length;
  const unaskedCount = tools.filter(({ needsApproval }) => !needsApproval).length;
  const needsToken = status?.state === "needs-token" || hasCode(action.error, "token-required");
  const look = status && STATES[status.state];
  const isConnected = status?.state === "connected";

  const refresh = (restore = false): void =>
    action.mutate(
      { type: "refresh", name, token, restore, confirm: unconfirmed ? (url ?? name) : undefined },
      { onSuccess: () => setToken("") },
    );

  return (
    <article aria-label={name} className="flex flex-col gap-2.5 rounded-lg border p-3">
      <header className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
          <div className="flex flex-wrap items-center gap-2">
            <h4 className="font-mono font-semibold">{name}</h4>
            {look && (
              <Badge tone={look.tone} icon={look.icon}>
                {look.label}
              </Badge>
            )}
          </div>
          <p className="mt-0.5 text-xs text-muted">
            {url ? <code>{url}</code> : "From the config file"}
            {isConnected && status.detail && ` · ${status.detail}`}
          </p>
        </div>
        {!unconfirmed && (
          <Button small icon={RefreshCw} busy={pending?.type === "refresh"} onClick={() => refresh()}>
            Refresh
          </Button>
        )}
        <Button small icon={Unplug} aria-expanded={isLeaving} onClick={() => setLeaving(!isLeaving)}>
          Disconnect
        </Button>
      </header>

      {isLeaving && (
        <DisconnectPrompt
          toolCount={tools.length}
          isBusy={pending?.type === "disconnect"}
          onCancel={() => setLeaving(false)}
          onDisconnect={(keepTools) => action.mutate({ type: "disconnect", name, keepTools })}
        />
      )}
      {unconfirmed && (
        <Notice tone="warn">
          This server came with an import, and is not used until you confirm that you trust{" "}
          {url ? "its address" : "this workspace with it"}.
          {unaskedCount > 0 && ` ${plural(unaskedCount, "tool")} would run without approval.`}
        </Notice>
      )}
      {server.deferred && (
        <Notice tone="warn">
          The server has changed or removed {nameList(server.deferred)}. Following it would undo your edits,
          so that waits until you choose Refresh.
        </Notice>
      )}
      <ErrorNotice error={action.error} />
      {!action.error && !isConnected && status?.detail && (
        <Notice tone={needsToken ? "warn" : "bad"}>{status.detail}</Notice>
      )}
      {(unconfirmed || needsToken) && (
        <form
          className="flex flex-wrap items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            refresh();
          }}
        >
          {needsToken && (
            <TokenField required className="flex-1 basis-40" value={token} onChange={setToken} />
          )}
          <Button type="submit" variant="primary" busy={pending?.type === "refresh"}>
            {unconfirmed ? "Confirm and connect" : "Reconnect"}
          </Button>
        </form>
      )}
      {changes && <ChangeReport changes={changes} />}

      <Switch
        label="Trust its read-only hints"
        hint={`Tools that it marks as read-only (${readOnlyCount} of ${tools.length}) then run without approval.`}
        checked={pending?.type === "trust" ? pending.trustReadOnly : (server.trustReadOnly ?? false)}
        onChange={(trustReadOnly) => action.mutate({ type: "trust", name, trustReadOnly })}
      />
      <ServerTools tools={tools} />
      {leftOut.length > 0 && !unconfirmed && (
        <div className="flex items-center justify-between gap-2 text-xs text-muted">
          <p className="min-w-0 wrap-anywhere">
            Left out by you: <code>{clip(leftOut.join(", "), 120)}</code>
          </p>
          <Button small disabled={action.isPending} onClick={() => refresh(true)}>
            Add back
          </Button>
        </div>
      )}
    </article>
  );
}
