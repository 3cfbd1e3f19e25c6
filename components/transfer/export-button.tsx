import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Button } from "../ui/button.tsx";

const ExportDialog = lazy(() => import("./export-dialog.tsx"));

/** With `names`, it exports only those tools. */
export function ExportButton({
  workspace,
  names,
  small,
}: {
  workspace: StoredWorkspace;
  names?: readonly string[];
  small?: boolean;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        small={small}
        icon={Download}
        disabled={workspace.tools.length === 0}
        onClick={() => setOpen(true)}
      >
        Export
      </Button>
      <Suspense>
        {isOpen && <ExportDialog workspace={workspace} names={names} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
