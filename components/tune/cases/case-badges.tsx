import type { Case, CaseReference } from "@/lib/workspace/cases.ts";
import { Badge } from "../../ui/badge.tsx";

const ORIGINS: Record<Case["origin"], string> = {
  run: "From a run",
  file: "Imported",
  typed: "Typed",
  synthetic: "Synthetic",
  field: "Field report",
};

/** Where a case and its label come from. */
export function CaseBadges({ item }: { item: Case }) {
  if (item.isMessage) return null;
  return (
    <>
      {item.simulated && (
        <Badge tone="warn" title="The mistake came from an injected fault or the simulated model">
          Simulated
        </Badge>
      )}
      {item.labelledBy && <Badge tone="warn">Model-labelled</Badge>}
      <Badge tone={item.origin === "synthetic" ? "warn" : "neutral"}>{ORIGINS[item.origin]}</Badge>
    </>
  );
}

/** Where an invented value was passed. */
export function ReferencePlace({ reference: { tool, parameter } }: { reference: CaseReference }) {
  return (
    <p className="text-xs text-muted wrap-anywhere">
      In the parameter <code className="text-ink">{parameter}</code>
      {tool && (
        <>
          {" "}
          of <code className="text-ink">{tool}</code>
        </>
      )}
    </p>
  );
}
