import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Button } from "../ui/button.tsx";
import type { TuneExport } from "./export-dialog.tsx";

const TuneExportDialog = lazy(() => import("./export-dialog.tsx"));

export function TuneExportButton(source: TuneExport) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Download} onClick={() => setOpen(true)}>
        Export
      </Button>
      <Suspense>{isOpen && <TuneExportDialog {...source} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
