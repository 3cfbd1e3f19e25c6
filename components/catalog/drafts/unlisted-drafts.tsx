import { Badge } from "../../ui/badge.tsx";
import { openItem } from "../open-item.ts";

type ItemButtonProps = { kind: "tool" | "file"; name: string; isOpen: boolean; isUnsaved: boolean };

export function ItemButton({ kind, name, isOpen, isUnsaved }: ItemButtonProps) {
  return (
    <button
      type="button"
      aria-current={isOpen}
      onClick={() => openItem(kind, name)}
      className="flex h-9 w-full shrink-0 items-center justify-between gap-2 border-b px-3 -outline-offset-2 hover:bg-sunken aria-[current=true]:bg-accent-soft"
    >
      {name ? <code className="truncate">{name}</code> : `Draft of a new ${kind}`}
      {isUnsaved && <Badge tone="accent">Unsaved</Badge>}
    </button>
  );
}

type UnlistedDraftsProps = { kind: ItemButtonProps["kind"]; names: string[]; open: string | undefined };

/** Drafts without a row in the list: their tool or file is new, or was deleted elsewhere. */
export function UnlistedDrafts({ kind, names, open }: UnlistedDraftsProps) {
  return names.map((name) => (
    <ItemButton key={name} kind={kind} name={name} isOpen={name === open} isUnsaved />
  ));
}
