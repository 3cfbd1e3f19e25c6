import { useMemo, useState } from "react";
import { countEach } from "@/lib/base/collections.ts";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { exportCasesCsv } from "@/lib/formats/cases/csv.ts";
import { exportMessagesCsv } from "@/lib/formats/cases/messages.ts";
import { exportRegression } from "@/lib/formats/cases/regression-file.ts";
import { exportPolicy, policySnippet } from "@/lib/formats/export-policy.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Policy, Tool } from "@/lib/validator/schema.ts";
import { type Subject, subjectOf } from "@/lib/workspace/case-subject.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { useCases } from "../data/cases.ts";
import { ExportOutput } from "../transfer/export-output.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { useSubject } from "./subject.ts";

export type TuneExport = {
  workspace: StoredWorkspace;
  policy: Policy;
  cases: readonly Case[];
  /** The catalogs of the cases that come from other projects. */
  catalogs?: Readonly<Record<string, readonly Tool[]>>;
};

const FORMATS = { policy: "Policy", code: "Code", regression: "Regression file", csv: "Cases as CSV" };
type Format = keyof typeof FORMATS;
type Output = { hint: string; suffix: string; text: string };

const OUTPUTS: Record<
  Format,
  (source: TuneExport & { subject: Subject; stored: readonly Case[] }) => Output
> = {
  policy: ({ policy }) => ({
    hint: "The policy on screen, applied or not. Give it to `createValidator` as `policy`, or to the CLI with `--policy`. Once you apply it, Export workspace gives one file with the tools and rules too.",
    suffix: "policy.json",
    text: exportPolicy(policy),
  }),
  code: ({ workspace, policy, cases }) => ({
    hint: "This policy with the workspace's tools and rules. Run it with `node` in a project that has Toolgate installed.",
    suffix: "mjs",
    text: policySnippet({
      ...workspace,
      policy,
      called:
        cases.find((item) => !item.catalog && subjectOf(item) === "names" && item.expected?.length)?.called ??
        "no_such_tool",
    }),
  }),
  regression: ({ workspace, subject, stored, ...rest }) => {
    // One file checks every subject, so the user's cases of the others join those in the lab.
    const others = stored.filter((item) => item.expected && subjectOf(item) !== subject);
    // Messages go in as the workspace has them, and the examples with their rules.
    const cases = [...rest.cases.filter(({ isMessage }) => !isMessage), ...others];
    const subjects = [...cases.map(subjectOf), ...workspace.intentTests.map((): Subject => "intents")];
    const counts = [...countEach(subjects)].map(([each, count]) => plural(count, TRAITS[each].mistake));
    return {
      hint: `${plural(subjects.length, "labelled case")}${counts.length > 1 ? ` (${counts.join(", ")})` : ""}, with this policy and every catalog and rule that it takes to score them again. Check it in CI with \`toolgate eval\`.`,
      suffix: "cases.json",
      text: exportRegression({ ...workspace, ...rest, cases }),
    };
  },
  csv: ({ subject, stored, workspace: { intentTests } }) =>
    subject === "intents"
      ? {
          hint: `This workspace's ${plural(intentTests.length, "saved message")}, one in each row. Edit the intents in a spreadsheet, and import it again.`,
          suffix: "messages.csv",
          text: exportMessagesCsv(intentTests),
        }
      : {
          hint: `This workspace's ${plural(stored.length, "case")}, labelled or not, one in each row. Edit the labels in a spreadsheet, and import it again.`,
          suffix: "cases.csv",
          text: exportCasesCsv(stored),
        },
};

export default function TuneExportDialog({
  workspace,
  policy,
  cases,
  catalogs,
  onClose,
}: TuneExport & { onClose(): void }) {
  const [format, setFormat] = useState<Format>("policy");
  const subject = useSubject();
  const { data: stored } = useCases(workspace.id);
  const { hint, suffix, text } = useMemo(
    () => OUTPUTS[format]({ workspace, policy, cases, catalogs, subject, stored: stored ?? [] }),
    [format, workspace, policy, cases, catalogs, subject, stored],
  );
  return (
    <Dialog title="Export" shape="wide" onClose={onClose}>
      <div className="flex shrink-0 flex-col gap-2">
        <Segmented<Format>
          label="What to export"
          hideLabel
          options={FORMATS}
          value={format}
          onChange={setFormat}
        />
        <p className="text-xs text-muted">
          <InlineCode text={hint} />
        </p>
      </div>
      <ExportOutput text={text} workspaceName={workspace.name} suffix={suffix} />
    </Dialog>
  );
}
