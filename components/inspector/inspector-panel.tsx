import { useState } from "react";
import { useSelection } from "../timeline/selection.ts";
import { SidePanel } from "../ui/side-panel.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { Inspector } from "./inspector.tsx";

/** What is being inspected, and whether the inspector shows where it is not docked. */
export function useInspector(defaultRunId: string | undefined) {
  const [isOpen, setOpen] = useState(false);
  const isDocked = useMediaQuery("(min-width: 78rem)");
  const selection = useSelection(defaultRunId);
  return { selection, isDocked, isOpen, open: () => setOpen(!isDocked), close: () => setOpen(false) };
}

export function InspectorPanel({ selection, isDocked, isOpen, close }: ReturnType<typeof useInspector>) {
  return (
    <SidePanel
      title="Inspector"
      isDocked={isDocked}
      isOpen={isOpen}
      onClose={close}
      className="w-[clamp(22rem,26vw,34rem)] border-l"
    >
      <Inspector selection={selection} />
    </SidePanel>
  );
}
