import clsx from "clsx";
import type { ReactNode } from "react";

type SectionProps = { title: string; aside?: ReactNode; className?: string; children: ReactNode };

/** A titled group in a panel. */
export function Section({ title, aside, className, children }: SectionProps) {
  return (
    <section className={clsx("flex min-w-0 flex-col gap-2", className)}>
      <div className="flex min-h-5 items-center justify-between gap-2">
        <h3 className="text-2xs font-semibold tracking-wider text-muted uppercase">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
