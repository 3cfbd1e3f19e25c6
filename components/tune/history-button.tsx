import { History, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isSame } from "@/lib/base/json/value.ts";
import type { PolicyVersion } from "@/lib/contract/cases.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Policy } from "@/lib/validator/schema.ts";
import { usePolicyVersions, useRevertPolicy } from "../data/policy-history.ts";
import { policyChanges } from "../timeline/policy-changes.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatMoment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";

type OfWorkspace = { workspace: StoredWorkspace };

export function PolicyHistoryButton({ workspace }: OfWorkspace) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={History} onClick={() => setOpen(true)}>
        History
      </Button>
      {isOpen && (
        <Dialog title="Policy history" shape="sheet" onClose={() => setOpen(false)}>
          <Versions workspace={workspace} />
        </Dialog>
      )}
    </>
  );
}

function Versions({ workspace }: OfWorkspace) {
  const query = usePolicyVersions(workspace.id);
  const revert = useRevertPolicy(workspace.id);
  const versions = query.data;
  if (!versions) return <QueryFallback query={query} label="Loading the history" />;
  const [latest] = versions;
  if (!latest) {
    return (
      <EmptyState icon={History} title="Nothing applied yet">
        Each time you apply a policy, it is kept here with the one that it replaced, and you can go back to
        either.
      </EmptyState>
    );
  }

  const isInForce = ({ policy }: PolicyVersion): boolean => isSame(policy, workspace.policy);
  const inForce = <Badge tone="ok">In force</Badge>;
  return (
    <>
      <ErrorNotice error={revert.error} className="m-4 mb-0" />
      <ol aria-label="Versions" className="divide-y">
        {!isInForce(latest) && (
          <Entry
            title="Now"
            note="Changed outside Tune. It becomes a version when you apply or revert."
            policy={workspace.policy}
            before={latest.policy}
          >
            {inForce}
          </Entry>
        )}
        {versions.map((version, index) => (
          <Entry
            key={version.number}
            title={`Version ${version.number}`}
            at={version.createdAt}
            note={noteOf(version)}
            policy={version.policy}
            before={versions[index + 1]?.policy}
          >
            {!isInForce(version) ? (
              <Button
                small
                icon={Undo2}
                aria-label={`Revert to version ${version.number}`}
                title={policyChanges(workspace.policy, version.policy).join("\n")}
                busy={revert.isPending && revert.variables.version.number === version.number}
                onClick={() => revert.mutate({ version, base: workspace.policy })}
              >
                Revert
              </Button>
            ) : version === latest ? (
              inForce
            ) : (
              <Badge>Same as now</Badge>
            )}
          </Entry>
        ))}
      </ol>
    </>
  );
}

function noteOf({ cause, number, note }: PolicyVersion): string {
  if (cause !== "replaced") return note ?? "Applied";
  return number === 1 ? "The policy before the first Apply" : "Changed outside Tune";
}

type EntryProps = {
  title: string;
  at?: number;
  note: string;
  policy: Policy;
  before?: Policy;
  children: ReactNode;
};

function Entry({ title, at, note, policy, before, children }: EntryProps) {
  const { scorer, threshold, valueThreshold, intentMatcher, exampleThreshold } = resolvePolicy(policy);
  const lines = before
    ? policyChanges(before, policy)
    : [
        `scorer ${scorer}`,
        `threshold ${threshold}`,
        `value threshold ${valueThreshold}`,
        `intent matcher ${intentMatcher}`,
        `example threshold ${exampleThreshold}`,
      ];
  return (
    <li aria-label={title} className="flex flex-col gap-1 px-4 py-3">
      <div className="flex min-h-7 items-center gap-2">
        <h3 className="font-semibold">{title}</h3>
        <span className="mr-auto text-xs text-muted">{at !== undefined && formatMoment(at)}</span>
        {children}
      </div>
      <p className="wrap-anywhere">{note}</p>
      <ul className="font-mono text-xs leading-5 text-muted wrap-anywhere">
        {(lines.length > 0 ? lines : ["no setting changed"]).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </li>
  );
}
