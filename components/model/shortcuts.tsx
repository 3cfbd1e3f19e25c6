import { useMutation } from "@tanstack/react-query";
import { Cpu, KeyRound, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import type { ServerInfo } from "@/lib/contract/replies.ts";
import type { Model, RealModel } from "@/lib/events/model.ts";
import { api } from "../data/api.ts";
import { Elapsed } from "../ui/elapsed.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Spinner } from "../ui/spinner.tsx";
import { presetOf } from "./presets.ts";

type Server = ServerInfo["servers"][number];

type Props = { servers: Server[]; isLocal: boolean; onLocal(): void; onUse(model: Model): void };

/** The ways to a real model that need nothing typed: this machine, and each server in the environment. */
export function Shortcuts({ servers, isLocal, onLocal, onUse }: Props) {
  const connect = useMutation({
    async mutationFn({ provider, baseUrl }: Server) {
      const { suggested } = await api("POST", "/api/models/list", { body: { provider, baseUrl } });
      if (!suggested) throw new Error(`${baseUrl} lists no chat model. Choose it below, and name one.`);
      return { provider, baseUrl, id: suggested } as RealModel;
    },
  });
  return (
    <div className="flex flex-col gap-1.5">
      <Shortcut
        icon={Cpu}
        title="Run a model on this machine"
        detail="No key, and one download"
        aria-pressed={isLocal}
        onClick={onLocal}
      />
      {servers.map((server) => {
        const preset = presetOf(server);
        const { host } = new URL(server.baseUrl);
        const isNamed = server.provider !== "openai-compatible" || preset.baseUrl;
        return (
          <Shortcut
            key={`${server.provider} ${server.baseUrl}`}
            icon={KeyRound}
            title={`Use ${isNamed ? preset.label : host}`}
            detail={`${server.hasKey ? "With the key" : "At the address"} in the server's environment`}
            disabled={connect.isPending}
            since={connect.isPending && connect.variables === server ? connect.submittedAt : undefined}
            onClick={() => connect.mutate(server, { onSuccess: (model) => onUse(model) })}
          />
        );
      })}
      <ErrorNotice error={connect.error} />
    </div>
  );
}

type ShortcutProps = ComponentProps<"button"> & {
  icon: LucideIcon;
  title: string;
  detail: string;
  since?: number;
};

function Shortcut({ icon: Icon, title, detail, since, ...rest }: ShortcutProps) {
  return (
    <button
      type="button"
      className="flex items-center gap-3 rounded-lg border px-3 py-2 text-left hover:border-line-strong hover:bg-sunken aria-pressed:border-accent/60 aria-pressed:bg-accent-soft/50"
      {...rest}
    >
      {since ? <Spinner /> : <Icon aria-hidden className="text-accent" />}
      <span className="flex min-w-0 flex-1 flex-col">
        <span className="truncate font-medium">{title}</span>
        <span className="text-xs text-muted">{detail}</span>
      </span>
      {since && <Elapsed since={since} />}
    </button>
  );
}
