import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/base/text.ts";
import type { Replay, ReplayCallsQuery } from "@/lib/contract/insights.ts";
import { OUTCOMES, REPLAY_OUTCOMES, type ReplayOutcome } from "@/lib/insights/vocabulary.ts";
import { api } from "../../data/api.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { CallList } from "../calls/call-list.tsx";
import { Figure } from "../figure.tsx";
import { OUTCOME_LABELS } from "../labels.ts";

type Side = ReplayCallsQuery["side"];

const SIDES: Record<Side, { column: string; phrase: string; sign: string }> = {
  saved: { column: "Saved", phrase: "under the saved workspace", sign: "" },
  draft: { column: "Draft", phrase: "under the draft", sign: "" },
  added: { column: "Added", phrase: "only under the draft", sign: "+" },
  removed: { column: "Removed", phrase: "only under the saved workspace", sign: "−" },
};
const SIDE_NAMES = Object.keys(SIDES) as Side[];

/** The colour of more such calls, and of fewer. */
const LOOKS: Record<ReplayOutcome, Partial<Record<Side, string>>> = {
  rejected: {},
  caught: { added: "text-ok" },
  blocked: { added: "text-warn" },
  worked: { added: "text-warn" },
  repaired: { added: "text-ok" },
  missed: { added: "text-bad", removed: "text-ok" },
};
const INDENTS: Partial<Record<ReplayOutcome, string>> = { caught: "pl-4", blocked: "pl-4", worked: "pl-8" };

const titleOf = (side: Side, outcome: ReplayOutcome): string =>
  `${OUTCOME_LABELS[outcome]} ${SIDES[side].phrase}`;

export function openReplayCalls(side: Side, outcome: ReplayOutcome): void {
  setUrlState({ replayed: `${side}.${outcome}` }, "push");
}

/** The counts under the saved workspace and under the draft, and the calls that moved between them. */
export function ReplayTable({ replay }: { replay: Replay }) {
  return (
    <table className="w-full text-right">
      <thead className="text-xs text-muted">
        <tr className="h-8 *:pl-2 *:font-normal">
          <td />
          {SIDE_NAMES.map((side) => (
            <th key={side} className="sm:w-20">
              {SIDES[side].column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {REPLAY_OUTCOMES.map((outcome) => (
          <tr key={outcome} className="border-t">
            <th scope="row" className={clsx("py-1.5 text-left font-medium", INDENTS[outcome])}>
              {outcome === "worked" ? "Had worked" : OUTCOME_LABELS[outcome]}
              <span className="block text-xs font-normal text-muted max-sm:hidden">{OUTCOMES[outcome]}</span>
            </th>
            {SIDE_NAMES.map((side) => {
              const count = replay[side][outcome];
              return (
                <td key={side} className="pl-2">
                  <Figure
                    count={count}
                    label={titleOf(side, outcome)}
                    onOpen={() => openReplayCalls(side, outcome)}
                    className={clsx(count > 0 && SIDES[side].sign && "font-semibold", LOOKS[outcome][side])}
                  >
                    {count > 0 && SIDES[side].sign}
                    {formatCount(count)}
                  </Figure>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The calls behind the count that the address names. */
export function ReplayCallsSheet({
  workspaceId,
  replay,
  label,
}: {
  workspaceId: string;
  replay: Replay;
  label: ReactNode;
}) {
  const named = useUrlState("replayed")?.split(".");
  const side = SIDE_NAMES.find((each) => each === named?.[0]);
  const outcome = REPLAY_OUTCOMES.find((each) => each === named?.[1]);
  if (!side || !outcome) return null;
  const { id } = replay;
  return (
    <Dialog
      title={`${titleOf(side, outcome)} (${formatCount(replay[side][outcome])})`}
      shape="wide-sheet"
      onClose={() => setUrlState({ replayed: null }, "push")}
    >
      <p className="flex flex-wrap items-center gap-2 border-b px-4 py-3 text-xs text-muted">
        {label}
        {OUTCOMES[outcome]}.
      </p>
      <CallList
        workspaceId={workspaceId}
        listKey={[id, side, outcome]}
        load={(after, signal) =>
          api("GET", "/api/replays/{id}/calls", { params: { id }, query: { side, outcome, after }, signal })
        }
      />
    </Dialog>
  );
}
