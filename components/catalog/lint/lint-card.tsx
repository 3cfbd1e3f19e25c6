import { type ReactNode, useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { Button } from "../../ui/button.tsx";

type LintCardProps = { title: string; badge?: ReactNode; note: ReactNode; children: ReactNode };

export function LintCard({ title, badge, note, children }: LintCardProps) {
  return (
    <section aria-label={title} className="min-w-0 rounded-xl border bg-surface">
      <header className="px-4 py-3">
        <h2 className="flex items-center gap-2 font-semibold">
          {title}
          {badge}
        </h2>
        <p className="text-xs text-muted">{note}</p>
      </header>
      {children}
    </section>
  );
}

const FIRST_SHOWN = 8;
const MORE_SHOWN = 100;

/** The first few of a list, and more on request. `row` gives a keyed `li`. */
export function FoldedList<Item>({ items, row }: { items: readonly Item[]; row(item: Item): ReactNode }) {
  const [count, setCount] = useState(FIRST_SHOWN);
  const left = items.length - count;
  return (
    <>
      <ol className="*:border-t *:px-4 *:py-2">{items.slice(0, count).map(row)}</ol>
      {left > 0 && (
        <div className="border-t p-1.5">
          <Button small variant="ghost" className="w-full" onClick={() => setCount(count + MORE_SHOWN)}>
            {left > MORE_SHOWN ? `Show ${MORE_SHOWN} more of ${formatCount(left)}` : `Show ${left} more`}
          </Button>
        </div>
      )}
    </>
  );
}
