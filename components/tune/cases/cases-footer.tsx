import { Undo2 } from "lucide-react";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { Button } from "../../ui/button.tsx";
import { ShortcutKey } from "../../ui/shortcut-key.tsx";

function keysFor(subject: Subject): [keys: string, action: string][] {
  const { answer } = TRAITS[subject];
  const keys: [string, string][] = [
    ["j k", "move"],
    ["1–5", "label"],
    ["Shift 1–5", `add a ${answer}`],
    ["0", `no ${answer}`],
    ["t", `find a ${answer}`],
    ["c", "clear"],
  ];
  // A message always has one label.
  return subject === "intents" ? keys.filter(([key]) => key !== "Shift 1–5" && key !== "c") : keys;
}

type CasesFooterProps = {
  subject: Subject;
  count: string;
  last: string | undefined;
  isSaving: boolean;
  onUndo(): void;
};

/** The last change with its Undo button, and the keyboard shortcuts. */
export function CasesFooter({ subject, count, last, isSaving, onUndo }: CasesFooterProps) {
  return (
    <div className="flex h-10 shrink-0 items-center gap-2 border-t bg-surface px-4 text-xs">
      <span role="status" className="truncate">
        {isSaving && <span className="mr-1.5 font-medium text-warn">Saving…</span>}
        {last ?? <span className="text-muted">{count}</span>}
      </span>
      {last && (
        <Button small icon={Undo2} onClick={onUndo}>
          Undo <ShortcutKey>u</ShortcutKey>
        </Button>
      )}
      <ul aria-label="Keys" className="ml-auto flex shrink-0 gap-3 pl-4 text-muted max-lg:hidden">
        {keysFor(subject).map(([keys, action]) => (
          <li key={keys} className="flex items-center gap-1.5">
            <ShortcutKey>{keys}</ShortcutKey>
            <span className="sr-only">{keys}</span>
            {action}
          </li>
        ))}
      </ul>
    </div>
  );
}
