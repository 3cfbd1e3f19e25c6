import {
  ArrowLeftRight,
  Bot,
  Check,
  CirclePause,
  Cpu,
  FlaskConical,
  Hand,
  Import,
  LoaderCircle,
  type LucideIcon,
  ScrollText,
  Square,
  Unplug,
  X,
  Zap,
} from "lucide-react";
import { FAULTS } from "@/lib/events/faults.ts";
import type { Fault, Model } from "@/lib/events/model.ts";
import { isTranscript, proxyLabel } from "@/lib/events/origin.ts";
import type { Proxied } from "@/lib/events/schema.ts";
import type { RunStatus } from "@/lib/events/vocabulary.ts";
import { Badge, type Tone } from "../ui/badge.tsx";

export const STATUS_LOOKS: Record<RunStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  running: { label: "Running", tone: "accent", icon: LoaderCircle },
  waiting: { label: "Waiting for you", tone: "accent", icon: CirclePause },
  completed: { label: "Completed", tone: "ok", icon: Check },
  failed: { label: "Failed", tone: "bad", icon: X },
  stopped: { label: "Stopped", tone: "neutral", icon: Square },
  interrupted: { label: "Interrupted", tone: "warn", icon: Unplug },
};

export function StatusBadge({
  status,
  label = STATUS_LOOKS[status].label,
}: {
  status: RunStatus;
  label?: string;
}) {
  const { tone, icon } = STATUS_LOOKS[status];
  return (
    <Badge
      tone={tone}
      icon={icon}
      className={status === "running" ? "motion-safe:[&>svg]:animate-spin" : undefined}
    >
      {label}
    </Badge>
  );
}

/** A local model's file, without its repository and its extension. */
export const fileLabel = (id: string): string => id.replace(/^.*\/|\.gguf$/gi, "");

export function describeModel(model: Model): { label: string; icon: LucideIcon } {
  if (model.provider === "simulated") return { label: "Simulated model", icon: FlaskConical };
  if (model.provider === "manual" && model.transcript)
    return { label: `Transcript of ${model.transcript.model ?? "an agent"}`, icon: ScrollText };
  if (model.provider === "manual") return { label: "Played by hand", icon: Hand };
  if (model.provider === "local") return { label: fileLabel(model.id), icon: Cpu };
  return { label: model.id, icon: Bot };
}

export function ModelBadge({ model }: { model: Model }) {
  const { label, icon } = describeModel(model);
  return (
    <Badge icon={icon} tone={"id" in model || isTranscript(model) ? "neutral" : "warn"}>
      {label}
    </Badge>
  );
}

export function FaultBadge({ fault }: { fault: Pick<Fault, "kind" | "times"> }) {
  return (
    <Badge tone="warn" icon={Zap} title="Toolgate damaged this on purpose">
      Injected: {FAULTS[fault.kind].label.replace(/^\w/, (letter) => letter.toLowerCase())}
      {(fault.times ?? 1) > 1 && ` ×${fault.times}`}
    </Badge>
  );
}

export function MockBadge() {
  return (
    <Badge tone="warn" title="This result comes from a mock; nothing was really done">
      Mocked
    </Badge>
  );
}

export function ProxyBadge({ proxy }: { proxy: Proxied }) {
  return (
    <Badge tone="accent" icon={ArrowLeftRight} title="One request of an agent's. The agent runs the tools">
      {proxyLabel(proxy)}
    </Badge>
  );
}

export function ImportedBadge() {
  return (
    <Badge tone="accent" icon={Import} title="It happened elsewhere. Nothing in it can run here">
      Imported
    </Badge>
  );
}
