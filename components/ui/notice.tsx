import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge.tsx";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  ok: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

type NoticeProps = { tone?: Tone; action?: ReactNode; className?: string; children: ReactNode };

export function Notice({ tone = "neutral", action, className, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx("flex flex-wrap items-start gap-2 rounded-lg px-3 py-2", TONES[tone], className)}
    >
      <Icon aria-hidden className="mt-[3px]" />
      <div className="min-w-0 flex-1 basis-40 wrap-anywhere">{children}</div>
      {action && <div className="-mt-1 ml-auto flex gap-1.5 sm:-mb-1">{action}</div>}
    </div>
  );
}

/** The error of a query or a mutation, when there is one. */
export function ErrorNotice({
  error,
  ...rest
}: { error: Error | null } & Pick<NoticeProps, "action" | "className">) {
  return (
    error && (
      <Notice tone="bad" {...rest}>
        {error.message}
      </Notice>
    )
  );
}
