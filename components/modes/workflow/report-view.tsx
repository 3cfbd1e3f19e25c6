import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { stringifyExact } from "@/lib/base/json/exact.ts";
import { plural } from "@/lib/base/text.ts";
import type { WorkflowChange } from "@/lib/modes/workflow/changes.ts";
import type { WorkflowFinding, WorkflowReport } from "@/lib/modes/workflow/check/schema.ts";
import { IssueList } from "../../timeline/issue-list.tsx";
import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { download } from "../../ui/download.ts";
import { InlineCode } from "../../ui/inline-code.tsx";
import { Section } from "../../ui/section.tsx";
import { WorkflowGraph } from "./graph.tsx";
import { ProblemList } from "./problem-list.tsx";
import { WorkflowStageStrip } from "./stage-strip.tsx";

type ReportViewProps = {
  report: WorkflowReport;
  precheck?: boolean;
  /** Since the last attempt, when there is one to compare with. */
  changes?: WorkflowChange[] | undefined;
  children?: ReactNode;
};

/** A checked workflow: the verdict, the graph, and all that was found. */
export function ReportView({ report, precheck = true, changes, children }: ReportViewProps) {
  const { nodes, problems, errors, workflow } = report;
  const issuesOf = (findings: WorkflowFinding[]) =>
    findings.map(({ node = -1, message }) => ({ path: nodes[node]?.id ?? "", message }));
  const isEmpty = report.ok && nodes.length === 0;
  const verdict = !report.ok ? plural(errors.length, "error") : isEmpty ? "Empty workflow" : "Valid workflow";

  return (
    <div className="flex flex-col gap-3">
      <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1.5">
        <span className={`font-medium ${report.ok ? "" : "text-bad"}`}>{verdict}</span>
        {!isEmpty && <WorkflowStageStrip problems={problems} precheck={precheck} />}
        {workflow && nodes.length > 0 && <SaveButtons text={`${stringifyExact(workflow, 2)}\n`} />}
      </div>
      <WorkflowGraph nodes={nodes} problems={problems} changes={changes ?? []} />
      {changes && <ChangeList changes={changes} />}
      <ProblemList title={precheck ? "Errors" : "What the model was not told"} report={report} />
      <IssueList kind="repairs" issues={issuesOf(report.repairs)} />
      <IssueList kind="warnings" issues={issuesOf(report.warnings)} />
      {children}
    </div>
  );
}

function SaveButtons({ text }: { text: string }) {
  return (
    <span className="ml-auto flex gap-1">
      <CopyButton text={text} label="the workflow" />
      <Button
        small
        icon={Download}
        onClick={() => download(new File([text], "workflow.json", { type: "application/json" }))}
      >
        Download
      </Button>
    </span>
  );
}

function ChangeList({ changes }: { changes: WorkflowChange[] }) {
  return (
    <Section title="Since the last attempt" className="gap-1!">
      {changes.length === 0 ? (
        <p className="text-muted">No step changed.</p>
      ) : (
        <ul className="flex flex-col gap-1 wrap-anywhere [&_code]:text-xs">
          {changes.map(({ node, id, text }) => (
            <li key={`${node} ${id} ${text}`}>
              <code className="mr-1.5 rounded bg-accent-soft px-1 py-0.5 text-accent">{id}</code>{" "}
              <InlineCode text={text} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
