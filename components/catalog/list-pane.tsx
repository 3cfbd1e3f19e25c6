import clsx from "clsx";
import type { ReactNode } from "react";

/** The list beside an editor. A phone has room for only one of them. */
export function ListPane({ isCovered, children }: { isCovered: boolean; children: ReactNode }) {
  return (
    <div
      className={clsx(
        "flex w-full shrink-0 flex-col bg-surface md:w-80 md:border-r 2xl:w-96",
        isCovered && "max-md:hidden",
      )}
    >
      {children}
    </div>
  );
}
