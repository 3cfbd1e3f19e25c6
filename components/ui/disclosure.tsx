import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Content that is rendered only once it is asked for. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}>
      <summary className="flex list-none items-center gap-1 rounded py-1 text-xs font-medium text-muted hover:text-ink">
        <ChevronRight aria-hidden className={isOpen ? "rotate-90" : undefined} />
        {summary}
      </summary>
      {isOpen && <div className="mt-1.5 flex flex-col gap-3">{children}</div>}
    </details>
  );
}
