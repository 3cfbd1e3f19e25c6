import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/base/text.ts";

type FigureProps = {
  count: number;
  /** What is counted, for those who do not see the figure's row and column: "Failed calls of gpt-4o". */
  label?: string;
  className?: string;
  onOpen(): void;
  /** The count itself, unless given. */
  children?: ReactNode;
};

/** A number that opens its calls. Zero has none, and is plain text. */
export function Figure({ count, label, className, onOpen, children = formatCount(count) }: FigureProps) {
  if (count === 0) return <span className={clsx("text-muted! tabular-nums", className)}>{children}</span>;
  return (
    <button
      type="button"
      title="Show these calls"
      onClick={onOpen}
      className={clsx(
        "rounded-xs tabular-nums underline decoration-current/30 decoration-dotted decoration-1 underline-offset-3 hover:decoration-current hover:decoration-solid",
        className,
      )}
    >
      {label && <span className="sr-only">{label}: </span>}
      {children}
    </button>
  );
}
