import { useState } from "react";
import { Inspector } from "../inspector/inspector.tsx";
import { RunView } from "../run-view/run-view.tsx";
import { useSelection } from "../timeline/selection.ts";
import { Dialog } from "../ui/dialog.tsx";

/** A run's timeline, whose rows open the inspector as a sheet. */
export function LessonRun({ id }: { id: string }) {
  const [isInspecting, setInspecting] = useState(false);
  const selection = useSelection(undefined);
  return (
    <>
      <RunView id={id} selection={selection} onInspect={() => setInspecting(true)} />
      {isInspecting && (
        <Dialog title="Inspector" shape="sheet" onClose={() => setInspecting(false)}>
          <Inspector selection={selection} />
        </Dialog>
      )}
    </>
  );
}
