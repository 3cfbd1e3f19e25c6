import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { IconButton } from "./button.tsx";

/** Aligned to the top, so that its fields stay put when a preview or an error appears below them. */
const TOP_ALIGNED =
  "mx-auto mt-4 max-h-[calc(100dvh-2rem)] rounded-xl border sm:mt-[10dvh] sm:max-h-[calc(90dvh-1rem)]";

const SHEET = "ml-auto h-dvh max-h-none border-l";

const SHAPES = {
  narrow: `${TOP_ALIGNED} w-[min(28rem,100vw-1.5rem)]`,
  wide: `${TOP_ALIGNED} w-[min(46rem,100vw-1.5rem)]`,
  sheet: `${SHEET} w-[min(26rem,100vw)]`,
  "wide-sheet": `${SHEET} w-[min(44rem,100vw)]`,
};

type DialogProps = { title: string; shape?: keyof typeof SHAPES; onClose(): void; children: ReactNode };

/** A modal that is open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function Dialog({ title, shape = "narrow", onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const isSheet = shape.endsWith("sheet");

  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={(event) => event.target === event.currentTarget && onClose()}
      // A form is not thrown away by a stray click; a sheet holds nothing unsaved.
      closedby={isSheet ? "any" : "closerequest"}
      className={clsx(
        "max-w-none flex-col bg-surface text-left text-sm text-ink shadow-xl backdrop:bg-scrim open:flex",
        SHAPES[shape],
      )}
    >
      <div className="flex h-12 shrink-0 items-center justify-between gap-2 border-b pr-2.5 pl-4">
        <h2 id={titleId} className="truncate text-base font-semibold">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div
        className={clsx("relative flex min-h-0 flex-auto flex-col overflow-y-auto", !isSheet && "gap-4 p-4")}
      >
        {children}
      </div>
    </dialog>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap justify-end gap-2 pt-1">{children}</div>;
}
