import { ArrowLeft, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Badge } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { ValueBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import type { DraftState } from "./use-draft.ts";

type DraftFrameProps<Form extends object> = {
  noun: "Tool" | "File";
  /** Empty for a new one. */
  name: string;
  draft: DraftState<Form>;
  labels: Record<keyof Form, string>;
  isSaving: boolean;
  error: Error | null;
  actions?: ReactNode;
  onSave(): void;
  onDelete(): void;
  onClose(): void;
  children: ReactNode;
};

/** Wraps an editor with Save, Discard, and the choice between versions after a conflicting save. */
export function DraftFrame<Form extends object>(props: DraftFrameProps<Form>) {
  const { noun, name, draft, labels, isSaving, error, actions, onSave, onDelete, onClose, children } = props;
  const { saved, isDirty } = draft;
  // Our own save shows in the workspace before its draft is removed, and would look like a conflict.
  const conflicts = isSaving ? [] : draft.conflicts;
  const canSave = (isDirty || !saved) && !isSaving && conflicts.length === 0;

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "s" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    if (canSave) onSave();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  function discard(): void {
    draft.discard();
    if (!saved) onClose();
  }

  const choices = (
    <>
      <Button small onClick={draft.takeTheirs}>
        Use theirs
      </Button>
      <Button small onClick={draft.keepMine}>
        Keep mine
      </Button>
    </>
  );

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
          onClick={onSave}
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
        {conflicts.length > 0 ? (
          <>
            <Notice tone="warn" action={choices}>
              Also changed elsewhere: {conflicts.map((field) => labels[field]).join(", ")}. Choose which
              version to keep.
            </Notice>
            <Disclosure summary="Show their version">
              {conflicts.map((field) => (
                <ValueBlock key={labels[field]} value={saved?.[field]} label={`their ${labels[field]}`} />
              ))}
            </Disclosure>
          </>
        ) : (
          <ErrorNotice error={error} />
        )}
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-4xl flex-col gap-6 p-4 pb-10">{children}</div>
      </div>
    </section>
  );
}
