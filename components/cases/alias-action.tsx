import { Link2 } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { ShortcutKey } from "../ui/shortcut-key.tsx";
import type { Alias } from "./use-alias.ts";

export function AliasAction({ alias, showsKey }: { alias: Alias; showsKey?: boolean }) {
  const { holders, offer, error, add, remove } = alias;
  return (
    <>
      {holders.length > 0 && (
        <span className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
          <Link2 aria-hidden />
          <span className="truncate">
            An alias of <code className="text-ink">{holders.join(", ")}</code>
          </span>
          <Button small variant="ghost" aria-label="Remove the alias" onClick={remove}>
            Remove
          </Button>
        </span>
      )}
      {offer !== undefined && (
        <Button
          small
          icon={Link2}
          title={`${offer} will always be the first suggestion for this name`}
          className="max-w-full self-start"
          onClick={add}
        >
          <span className="truncate">
            Make it an alias of <code>{offer}</code>
          </span>
          {showsKey && <ShortcutKey>a</ShortcutKey>}
        </Button>
      )}
      <ErrorNotice error={error} className="w-full" />
    </>
  );
}
