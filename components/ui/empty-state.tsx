import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type EmptyStateProps = { icon: LucideIcon; title: string; action?: ReactNode; children: ReactNode };

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-2 p-8 text-center">
      <span className="mb-1 rounded-xl border bg-surface p-2.5 text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <h2 className="text-base font-semibold">{title}</h2>
      <p className="text-muted">{children}</p>
      {action && <div className="mt-2 flex flex-wrap justify-center gap-2 sm:-mx-8">{action}</div>}
    </div>
  );
}
