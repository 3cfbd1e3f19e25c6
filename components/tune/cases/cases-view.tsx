import { SearchX, Tags } from "lucide-react";
import { lazy, Suspense, useRef, useState } from "react";
import { capitalize, formatCount, plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { type Subject, subjectOf } from "@/lib/workspace/case-subject.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import type { NewCases } from "../../data/cases.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { QueryFallback } from "../../ui/query-fallback.tsx";
import { SidePanel } from "../../ui/side-panel.tsx";
import { useFileDrop } from "../../ui/use-file-drop.ts";
import { useMediaQuery } from "../../ui/use-media-query.ts";
import { showSubject, useSubject } from "../subject.ts";
import { TuneBar } from "../tune-bar.tsx";
import { AddDialog } from "./add-dialog.tsx";
import { CaseDetail } from "./case-detail.tsx";
import { CaseList } from "./case-list.tsx";
import { CasesFooter } from "./cases-footer.tsx";
import { AddButtons, CasesToolbar } from "./cases-toolbar.tsx";
import { answerNames } from "./use-answers.ts";
import { useCaseActions } from "./use-case-actions.ts";
import { useCaseList } from "./use-case-list.ts";
import { useKeys } from "./use-keys.ts";
import { useOwnCases } from "./use-own-cases.ts";

const ImportCasesDialog = lazy(() => import("./import-dialog.tsx"));

const KEEPING = "Keep one from a rejection in the Playground, import a file, or type one.";

const HINTS: Record<Subject, { empty: string; searched: string }> = {
  names: {
    empty: `A case is a wrong name with the tool that it should have been. ${KEEPING}`,
    searched: "names, labels, kinds and intents",
  },
  values: {
    empty: `A case is an invented value with the known one that it should have been. ${KEEPING}`,
    searched: "values, labels, kinds and parameters",
  },
  intents: {
    empty:
      "These are the saved messages of the Rules screen, each with the intent that it should get, or with none. Import a file, or type one.",
    searched: "messages and their intents",
  },
};

/** A workspace's own cases: finding, adding, labelling and deleting them. */
export function CasesView({ workspace }: { workspace: StoredWorkspace }) {
  const { cases, query } = useOwnCases(workspace, useSubject());
  return cases && query.data ? (
    <Cases workspace={workspace} cases={cases} stored={query.data} />
  ) : (
    <>
      <TuneBar view="cases" />
      <QueryFallback query={query} label="Loading the cases" />
    </>
  );
}

type CasesProps = {
  workspace: StoredWorkspace;
  /** Those of the subject on show. */
  cases: readonly StoredCase[];
  /** All names and values. */
  stored: readonly StoredCase[];
};

function Cases({ workspace, cases, stored }: CasesProps) {
  const subject = useSubject();
  // A file of cases may hold both names and values.
  const known = subject === "intents" ? cases : stored;
  const names = answerNames(workspace, subject);
  const { item: noun } = TRAITS[subject];
  const list = useCaseList(subject, cases, names);
  const actions = useCaseActions(workspace, subject, known);
  const [isAdding, setAdding] = useState(false);
  const [importing, setImporting] = useState<File[]>();
  const [isSheetOpen, setSheetOpen] = useState(false);
  const isDocked = useMediaQuery("(min-width: 48rem)");
  const listElement = useRef<HTMLDivElement>(null);
  const search = useRef<HTMLInputElement>(null);
  const { rows, index } = list;
  const current = rows[index];
  const focusList = (): void => listElement.current?.focus();

  function move(step: number): void {
    list.select(rows[Math.min(Math.max(index + step, 0), rows.length - 1)]?.id);
    focusList();
  }

  /** After the last case, it goes back to one that was skipped. */
  function selectNext(): void {
    const passedOver = rows.slice(0, index).findIndex(({ expected }) => !expected);
    move(index === rows.length - 1 && passedOver >= 0 ? passedOver - index : 1);
  }

  function label(item: StoredCase, expected: Case["expected"]): void {
    list.select(item.id);
    actions.label(item, expected);
  }

  function remove(item: StoredCase): void {
    list.select((rows[index + 1] ?? rows[index - 1])?.id);
    actions.remove([item]);
    // The sheet would cover the Undo button.
    setSheetOpen(false);
  }

  function undo(): void {
    const id = actions.undo();
    if (id) list.select(id);
  }

  async function add(request: NewCases) {
    const reply = await actions.add(request);
    const changed = [...reply.added, ...reply.updated];
    // A file may hold only another subject's cases.
    if (changed[0] && !changed.some((item) => subjectOf(item) === subject))
      showSubject(subjectOf(changed[0]));
    list.show("all", "", (changed.find(({ expected }) => !expected) ?? changed[0])?.id);
    return reply;
  }

  useFileDrop(setImporting);
  useKeys(
    {
      j: () => move(1),
      k: () => move(-1),
      u: undo,
      "Mod+z": undo,
      n: () => setAdding(true),
      "/": () => search.current?.focus(),
    },
    ["j", "k"],
  );

  const adding = {
    workspaceId: workspace.id,
    subject,
    add,
    onAdd: () => setAdding(true),
    onImport: () => setImporting([]),
  };
  const unlabelled = cases.filter(({ expected }) => !expected).length;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <TuneBar view="cases">{cases.length > 0 && <AddButtons small {...adding} />}</TuneBar>
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          {cases.length > 0 && (
            <CasesToolbar
              noun={noun}
              list={list}
              searchRef={search}
              onSearched={focusList}
              onRemoveShown={() => actions.remove(list.matching[list.filter])}
            />
          )}
          {current ? (
            <CaseList
              ref={listElement}
              rows={rows}
              index={index}
              names={names}
              unsaved={actions.unsaved}
              onMove={move}
              onOpen={(id) => {
                list.select(id);
                setSheetOpen(true);
              }}
            />
          ) : cases.length > 0 ? (
            <EmptyState
              icon={SearchX}
              title="No case matches"
              action={<Button onClick={() => list.show("all", "")}>Show all cases</Button>}
            >
              The search looks at {HINTS[subject].searched}.
            </EmptyState>
          ) : (
            <EmptyState icon={Tags} title={`No ${noun}s of your own yet`} action={<AddButtons {...adding} />}>
              {HINTS[subject].empty}
            </EmptyState>
          )}
        </div>
        {current && (
          <SidePanel
            title={`${capitalize(noun)} ${formatCount(index + 1)} of ${formatCount(rows.length)}`}
            isDocked={isDocked}
            isOpen={isSheetOpen}
            onClose={() => setSheetOpen(false)}
            className="w-80 border-l xl:w-104"
          >
            <ErrorNotice error={isDocked ? null : actions.error} className="m-4 mb-0" />
            <CaseDetail
              workspace={workspace}
              item={current}
              onChange={(expected) => label(current, expected)}
              onSettle={(expected) => {
                label(current, expected);
                selectNext();
              }}
              onAlias={(holders) => actions.setAlias(current, holders)}
              onRemove={() => remove(current)}
              onSearched={focusList}
            />
          </SidePanel>
        )}
      </div>
      <ErrorNotice error={actions.error} className="m-2" />
      {(cases.length > 0 || actions.last) && (
        <CasesFooter
          subject={subject}
          count={
            subject === "intents"
              ? plural(cases.length, "saved message")
              : `${plural(cases.length, "case")}, ${formatCount(unlabelled)} unlabelled`
          }
          last={actions.last}
          isSaving={actions.isSaving}
          onUndo={undo}
        />
      )}
      {isAdding && (
        <AddDialog
          subject={subject}
          workspace={workspace}
          cases={cases}
          add={add}
          onClose={() => setAdding(false)}
        />
      )}
      <Suspense>
        {importing && (
          <ImportCasesDialog
            workspace={workspace}
            subject={subject}
            cases={known}
            add={add}
            files={importing}
            onClose={() => setImporting(undefined)}
          />
        )}
      </Suspense>
    </div>
  );
}
