import { X } from "lucide-react";
import { Button, IconButton } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import type { useRuleChanges } from "./use-rule-changes.ts";

/** What the last change did, or why it was not saved. It floats, so nothing moves under the pointer. */
export function ChangeNotice({ changes }: { changes: ReturnType<typeof useRuleChanges> }) {
  const { notice, error, retry, undo, dismiss } = changes;
  if (!error && !notice) return null;
  const action = (
    <>
      {error && retry && (
        <Button small onClick={retry}>
          Try again
        </Button>
      )}
      {!error && (
        <Button small onClick={undo}>
          Undo
        </Button>
      )}
      <IconButton icon={X} label={error ? "Drop my change" : "Dismiss"} onClick={dismiss} />
    </>
  );
  return (
    <Notice
      tone={error ? "bad" : "accent"}
      action={action}
      className="absolute inset-x-3 bottom-3 z-30 mx-auto w-fit max-w-[min(44rem,100%-1.5rem)] border shadow-lg"
    >
      {error ? `Your change was not saved. ${error.message}` : notice}
    </Notice>
  );
}
