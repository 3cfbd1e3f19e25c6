import clsx from "clsx";
import type { ReactNode } from "react";
import { Dialog } from "./dialog.tsx";

type SidePanelProps = {
  title: string;
  /** For a docked panel under the screen's bar, whose contents name themselves. */
  hideTitle?: boolean;
  /** Whether there is room for it beside the page. Otherwise it is a sheet, shown while `isOpen`. */
  isDocked: boolean;
  isOpen: boolean;
  onClose(): void;
  className: string;
  children: ReactNode;
};

export function SidePanel({
  title,
  hideTitle,
  isDocked,
  isOpen,
  onClose,
  className,
  children,
}: SidePanelProps) {
  if (!isDocked) {
    return (
      isOpen && (
        <Dialog title={title} shape="sheet" onClose={onClose}>
          {children}
        </Dialog>
      )
    );
  }
  return (
    <aside aria-label={title} className={clsx("flex shrink-0 flex-col bg-surface", className)}>
      <h2 className={hideTitle ? "sr-only" : "flex h-11 shrink-0 items-center border-b px-4 font-semibold"}>
        {title}
      </h2>
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">{children}</div>
    </aside>
  );
}
