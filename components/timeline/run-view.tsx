import { type ReactNode, useEffect } from "react";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { type Run, useFollowRun, useRun } from "../data/runs.ts";
import { loadMarkdown } from "../ui/markdown.tsx";
import { Notice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { AttemptRow } from "./attempt-row.tsx";
import type { RowProps } from "./row-props.ts";
import { rowsOf, selectedRow } from "./rows.ts";
import { RunFooter } from "./run-footer.tsx";
import { RunHeader } from "./run-header.tsx";
import { type Selection, select } from "./selection.ts";
import { StepRow } from "./step-row.tsx";
import { useRescuedFocus } from "./use-rescued-focus.ts";

type Props = {
  selection: Selection | undefined;
  /** Called when a row is clicked, so that a hidden inspector can be shown. */
  onInspect(): void;
  actions?(run: Run): ReactNode;
};

/** One run, live: the message, its timeline and how it ended. */
export function RunView({ id, ...rest }: Props & { id: string }) {
  const query = useRun(id);
  useEffect(() => void loadMarkdown(), []);
  return query.data ? (
    <LoadedRun run={query.data} {...rest} />
  ) : (
    <QueryFallback query={query} label="Loading the run" />
  );
}

function LoadedRun({ run, selection, onInspect, actions }: Props & { run: Run }) {
  const { isDisconnected } = useFollowRun(run);
  const { timeline } = run;
  const { start } = timeline;
  const article = useRescuedFocus<HTMLElement>(timeline.status === "running" || timeline.steps.length);
  if (!start) return null;
  const rows = rowsOf(timeline);
  const selectedKey = selection?.runId === run.id ? selectedRow(timeline, selection.rowKey)?.key : undefined;
  const shared = { run, policy: resolvePolicy(start.policy), axis: { from: start.at, to: timeline.lastAt } };

  return (
    <article
      ref={article}
      tabIndex={-1}
      aria-label={`Run: ${start.prompt.slice(0, 80)}`}
      className="@container flex flex-col gap-3 outline-none"
    >
      <RunHeader run={run} start={start} />
      <ol aria-label="Timeline">
        {rows.map((row, index) => {
          const props: RowProps = {
            ...shared,
            row,
            rail: index === rows.length - 1 ? "none" : row.leadsToRetry ? "retry" : "plain",
            isSelected: row.key === selectedKey,
            onSelect(how) {
              select(run.id, row.key);
              if (how === "click") onInspect();
            },
          };
          return row.attempt ? (
            <AttemptRow key={row.key} {...props} attempt={row.attempt} />
          ) : (
            <StepRow key={row.key} {...props} />
          );
        })}
      </ol>
      {isDisconnected && (
        <Notice tone="warn">
          The connection to the server is down. This run will catch up when it is back.
        </Notice>
      )}
      <RunFooter timeline={timeline} actions={actions?.(run)} />
    </article>
  );
}
