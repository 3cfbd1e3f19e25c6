import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { nameList } from "@/lib/base/name-list.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { CaseImport } from "@/lib/formats/cases/entries.ts";
import { flagOf } from "@/lib/tuning/cases/flags.ts";
import { identityOf, type Merge, mergeCases } from "@/lib/tuning/cases/merge.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { Button } from "../../ui/button.tsx";
import { DialogActions } from "../../ui/dialog.tsx";
import { Field, Select } from "../../ui/field.tsx";
import { NoteList } from "../../ui/note-list.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import type { AddingProps } from "./add-dialog.tsx";
import { CaseLine } from "./case-list.tsx";
import { answerNames } from "./use-answers.ts";
import { repeatsIn } from "./use-case-actions.ts";

const MOST_SHOWN = 6;
const MOST_NOTES = 200;

type CaseImportPreviewProps = AddingProps & { read: CaseImport; isStale: boolean; onDone(): void };

/** What an import would add and change. Nothing is stored until it is confirmed. */
export function CaseImportPreview({
  subject,
  workspace,
  cases,
  read,
  isStale,
  add,
  onClose,
  onDone,
}: CaseImportPreviewProps) {
  const names = answerNames(workspace, subject);
  const { item: noun } = TRAITS[subject];
  const [relabel, setRelabel] = useState(false);
  const [wanted, setWanted] = useState("");
  const groups = useMemo(() => byCatalog(read.cases), [read]);
  const [firstKey = ""] = groups.keys();
  const key = groups.has(wanted) ? wanted : firstKey;
  const incoming = useMemo(() => groups.get(key) ?? [], [groups, key]);
  const plan = useMemo(() => mergeCases(cases, incoming, relabel), [cases, incoming, relabel]);
  const save = useMutation({ mutationFn: () => add({ cases: incoming, relabel }), onSuccess: onDone });
  const changed = [...plan.added, ...plan.updated];
  const unlabelled = plan.added.filter(({ expected }) => !expected).length;

  return (
    <>
      {groups.size > 1 && (
        <Field
          label="Catalog"
          hint="This file's cases belong to several catalogs. Take those that fit this workspace's tools."
        >
          {(control) => (
            <Select {...control} value={key} onChange={(event) => setWanted(event.target.value)}>
              {[...groups].map(([each, { length }]) => (
                <option key={each} value={each}>
                  {each || "The file's own"} ({plural(length, "case")})
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
      <p role="status" className="font-medium">
        {plural(plan.added.length, `new ${noun}`)}
        {unlabelled > 0 && ` (${formatCount(unlabelled)} unlabelled)`}
        {repeatsIn(plan)}
        {read.skipped.length > 0 && `; ${formatCount(read.skipped.length)} skipped`}.
      </p>
      {changed.length > 0 && (
        <ul aria-label="Preview" className="@container shrink-0 divide-y rounded-lg border">
          {changed.slice(0, MOST_SHOWN).map((item) => (
            <li key={identityOf(item)} className="flex h-8 items-center gap-3 px-3">
              <CaseLine item={item} names={names} />
            </li>
          ))}
          {changed.length > MOST_SHOWN && (
            <li className="px-3 py-1.5 text-xs text-muted">
              and {formatCount(changed.length - MOST_SHOWN)} more
            </li>
          )}
        </ul>
      )}
      <NoteList notes={[...new Set(read.skipped.slice(0, MOST_NOTES))]} label="Skipped" tone="bad" />
      <NoteList notes={notesOn(read, plan, names)} label="Warnings" tone="warn" />
      {plan.conflicts > 0 && (
        <label className="flex items-center gap-2">
          <input type="checkbox" checked={relabel} onChange={(event) => setRelabel(event.target.checked)} />
          Replace the label where a repeat has another ({formatCount(plan.conflicts)})
        </label>
      )}
      <ErrorNotice error={save.error} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          disabled={isStale || changed.length === 0}
          busy={save.isPending}
          onClick={() => save.mutate()}
        >
          Import {plural(changed.length, noun)}
        </Button>
      </DialogActions>
    </>
  );
}

/** Groups cases by catalog, since a label is valid only in its own. Cases without one are under "". */
function byCatalog(cases: readonly Case[]): Map<string, Case[]> {
  const groups = new Map<string, Case[]>();
  for (const { catalog = "", ...item } of cases) {
    const group = groups.get(catalog) ?? [];
    group.push(item);
    groups.set(catalog, group);
  }
  return groups;
}

function notesOn(
  { cases, warnings, regression }: CaseImport,
  { added }: Merge<Case>,
  names: ReadonlySet<string>,
): string[] {
  const values = added.filter(({ reference }) => reference).length;
  const flagged = added.filter((item) => flagOf(item, names));
  const strangers = [...new Set(flagged.flatMap(({ expected }) => expected ?? []))];
  const messages = cases.some(({ isMessage }) => isMessage) ? 0 : (regression?.intentTests.length ?? 0);
  return [
    ...(flagged.length > 0
      ? [
          flagged[0]?.isMessage
            ? `${plural(flagged.length, "message")} will be flagged, and not scored: no rule is named ${nameList(strangers, 5)}.`
            : `${plural(flagged.length, "case")} will be flagged: the name is a real tool's, or the label names a tool that is not in this catalog.`,
        ]
      : []),
    ...(values > 0 && values < added.length
      ? [`${formatCount(values)} of them will be listed under Values, and the rest under Names.`]
      : []),
    ...(regression ? ["Only the cases are imported, not the file's tools, rules or policy."] : []),
    ...(messages > 0 ? [`To take its ${plural(messages, "message")} too, import it under Intents.`] : []),
    ...new Set(warnings.slice(0, MOST_NOTES)),
  ];
}
