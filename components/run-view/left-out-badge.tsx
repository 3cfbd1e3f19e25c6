import { Undo2 } from "lucide-react";
import { Badge } from "../ui/badge.tsx";
import type { LeftOut } from "./rerun.ts";

const LABELS: Record<LeftOut, string> = { replaced: "Replaced by a rerun", discarded: "Discarded" };

export function LeftOutBadge({ why }: { why: LeftOut | undefined }) {
  if (!why) return null;
  return (
    <Badge icon={Undo2} title="The model no longer sees this run">
      {LABELS[why]}
    </Badge>
  );
}
