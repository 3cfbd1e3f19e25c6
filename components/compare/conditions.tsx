import type { ReactNode } from "react";
import type { BatchHeading } from "@/lib/contract/batches.ts";
import { describeModel, FaultBadge, ModelBadge } from "../timeline/labels.tsx";
import { Badge } from "../ui/badge.tsx";

type Props = Pick<BatchHeading, "columns" | "faults"> & { children?: ReactNode };

/** The models and the faults behind some figures. */
export function BatchConditions({ columns, faults, children }: Props) {
  const models = new Map(columns.map(({ model }) => [describeModel(model).label, model]));
  const kinds = new Map(faults.map((fault) => [fault.kind, fault]));
  return (
    <div className="flex flex-wrap gap-1.5">
      {[...models].map(([label, model]) => (
        <ModelBadge key={label} model={model} />
      ))}
      {[...kinds].map(([kind, fault]) => (
        <FaultBadge key={kind} fault={fault} />
      ))}
      {kinds.size === 0 && <Badge>No fault injected</Badge>}
      {children}
    </div>
  );
}
