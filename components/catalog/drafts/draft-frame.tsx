import { ArrowLeft, Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { DraftState } from "../../data/use-draft.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { ConflictNotice } from "../../ui/conflict.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { useSaveShortcut } from "../../ui/use-save-shortcut.ts";

type DraftFrameProps<Form extends object> = {
  noun: "Tool" | "File";
  /** Empty for a new one. */
  name: string;
  draft: DraftState<Form>;
  error: Error | null;
  actions?: ReactNode;
  onSave(): void;
  onDelete(): void;
  onClose(): void;
  children: ReactNode;
};

/** Wraps an editor with Save, Discard, and the choice between versions after a conflicting save. */
export function DraftFrame<Form extends object>(props: DraftFrameProps<Form>) {
  const { noun, name, draft, error, actions, onSave, onDelete, onClose, children } = props;
  const { saved, isDirty, isSaving, conflicts } = draft;
  const canSave = (isDirty || !saved) && !isSaving && conflicts.length === 0;
  const fields = useRef<HTMLDivElement>(null);
  // Counts the times that the fields were drawn afresh, which clears any text that they had refused.
  const [resets, setResets] = useState(0);

  function save(): void {
    const refused = fields.current?.querySelector<HTMLElement>("[data-refused]");
    if (refused) refused.focus();
    else if (canSave) onSave();
  }
  useSaveShortcut(save);

  function discard(): void {
    draft.discard();
    setResets(resets + 1);
    if (!saved) onClose();
  }

  return (
    <section aria-label={`${noun} editor`} className="@container flex min-w-0 flex-1 flex-col">
      <header className="flex h-11 shrink-0 items-center gap-1.5 border-b bg-surface pr-2.5 pl-2 md:pl-4">
        <IconButton icon={ArrowLeft} label="Back to the list" onClick={onClose} className="md:hidden" />
        <h2 title={name} className={`truncate font-semibold ${name && "font-mono"}`}>
          {name || `New ${noun.toLowerCase()}`}
        </h2>
        <span role="status" className="mr-auto flex pl-1">
          {isDirty && (
            <Badge tone="accent" className="@max-md:sr-only">
              Unsaved
            </Badge>
          )}
        </span>
        {saved && <IconButton icon={Trash2} label={`Delete ${noun.toLowerCase()}`} onClick={onDelete} />}
        {actions}
        {(isDirty || !saved) && (
          <Button small variant="ghost" onClick={discard}>
            Discard
          </Button>
        )}
        <Button
          small
          variant="primary"
          title="Ctrl+S or ⌘S"
          busy={isSaving}
          disabled={!canSave}
          onClick={save}
        >
          Save
        </Button>
      </header>
      <div className="flex max-h-[45%] shrink-0 flex-col gap-2 overflow-y-auto border-b p-3 empty:hidden">
        {name && !saved && !isSaving && (
          <Notice tone="warn">
            It was deleted or renamed elsewhere while you were editing. Save adds your version back.
          </Notice>
        )}
        <ConflictNotice conflicts={conflicts} onChoose={draft.choose} />
        {conflicts.length === 0 && <ErrorNotice error={error} />}
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div key={resets} ref={fields} className="mx-auto flex max-w-4xl flex-col gap-6 p-4 pb-10">
          {children}
        </div>
      </div>
    </section>
  );
}
