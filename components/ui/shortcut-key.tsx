/** Shows the keyboard shortcut of the control that holds it. */
export function ShortcutKey({ children }: { children: string }) {
  return (
    <kbd
      aria-hidden
      className="inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded border bg-surface px-1 font-mono text-2xs font-normal text-muted max-md:hidden"
    >
      {children}
    </kbd>
  );
}
