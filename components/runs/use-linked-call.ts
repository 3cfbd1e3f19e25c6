import { useEffect } from "react";
import type { Run } from "../data/runs.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { rowId } from "../timeline/row-props.ts";
import { rowsOf } from "../timeline/rows.ts";
import { select } from "../timeline/selection.ts";

/** Selects the call whose id is `call` in the address, and brings it into view. */
export function useLinkedCall(run: Run | undefined): void {
  const callId = useUrlState("call");
  const row =
    run && rowsOf(run.timeline).find(({ attempt }) => attempt && attempt.proposed.callId === callId);
  const runId = run?.id;
  const rowKey = row?.key;
  const elementId = run && row && rowId(run.id, row);

  useEffect(() => {
    if (!runId || !rowKey || !elementId) return;
    select(runId, rowKey);
    // The row may be drawn later: its timeline's code is still loading, or its fold is still closed.
    const observer = new MutationObserver(() => show(elementId));
    function show(id: string): void {
      const element = document.getElementById(id);
      if (!element) return;
      observer.disconnect();
      element.focus({ preventScroll: true });
      element.scrollIntoView({ block: "center" });
      setUrlState({ call: null });
    }
    observer.observe(document.body, { childList: true, subtree: true });
    show(elementId);
    return () => observer.disconnect();
  }, [runId, rowKey, elementId]);
}
