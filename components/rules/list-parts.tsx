import { Pencil } from "lucide-react";
import { useEffect, useRef } from "react";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

/** A rule's name in its row, which opens its editor. */
export function RuleName({ name, onOpen }: { name: string; onOpen(): void }) {
  return (
    <button
      type="button"
      data-rule={name}
      aria-label={`Edit ${name}`}
      title={name}
      onClick={onOpen}
      className="group flex min-h-7 max-w-full items-center gap-1.5 rounded font-mono font-semibold hover:text-accent"
    >
      <span className="line-clamp-2 text-left wrap-anywhere">{name}</span>
      <Pencil aria-hidden className="size-3 text-muted group-hover:text-accent" />
    </button>
  );
}

/** When the editor closes, the focus goes to the rule that it held. `open` is that rule's saved and typed names. */
export function useFocusReturn(open: [saved: string, typed: string] | undefined) {
  const list = useRef<HTMLOListElement>(null);
  const last = useRef<string[]>([]);
  useEffect(() => {
    if (open?.[1]) last.current = open;
    if (open || document.activeElement !== document.body) return;
    const rows = last.current.map((name) =>
      list.current?.querySelector<HTMLElement>(`[data-rule="${CSS.escape(name)}"]`),
    );
    rows.find(Boolean)?.focus();
  }, [open]);
  return list;
}

/** A draft whose editor is closed. A new rule has no name. */
export function UnsavedNotice({ name, onContinue }: { name: string | undefined; onContinue(): void }) {
  return (
    <Notice
      action={
        <Button small onClick={onContinue}>
          Continue
        </Button>
      }
    >
      {name ? `Your changes to '${name}' are not saved yet.` : "Your new rule is not saved yet."}
    </Notice>
  );
}
