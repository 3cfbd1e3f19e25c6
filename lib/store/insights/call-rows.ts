import type { LoggedCall } from "../../insights/calls.ts";
import { BIT, MARK_BITS } from "../../insights/outcomes.ts";
import type { StoredCall } from "../../insights/schema.ts";
import { type CallFacts, callSummaryOf, countedFactsOf } from "../../insights/tally.ts";
import type { Mark } from "../../insights/vocabulary.ts";
import type { Tables } from "../tables.ts";

export type CallRow = Tables["logged_calls"];

/** The columns that judging a call decides. */
export type JudgedColumns = Pick<
  CallRow,
  "model" | "tool" | "parameters" | "at" | "problem" | "outcomes" | "summary"
>;

/** Where a call is stored. */
export type CallKey = Pick<CallRow, "workspace_id" | "conversation_id" | "position">;

export function judgedColumns(call: LoggedCall): JudgedColumns {
  const { model, tool, parameters, at, problem, outcomes } = countedFactsOf(call, "import");
  const summary = JSON.stringify({
    ...callSummaryOf(call),
    model: undefined,
    tool: undefined,
    at: undefined,
  });
  return { model, tool, parameters: JSON.stringify(parameters), at, problem, outcomes, summary };
}

/** A mark is kept whatever becomes of its call, and counts while the call is blocked. */
export function withMark(row: CallRow, mark: Mark | null): CallRow {
  const bit = mark && row.outcomes & BIT.blocked ? BIT[mark] : 0;
  return { ...row, mark, outcomes: (row.outcomes & ~MARK_BITS) | bit };
}

export function factsIn(row: Pick<CallRow, keyof CallFacts>): CallFacts {
  const { source, model, tool, parameters, at, problem, outcomes } = row;
  return { source, model, tool, parameters: JSON.parse(parameters), at, problem, outcomes };
}

export function storedCallOf(row: CallRow): StoredCall {
  const { source, model, tool, at, problem, outcomes, mark, summary } = row;
  const [recovered, repeated] = [(outcomes & BIT.recovered) > 0, (outcomes & BIT.repeated) > 0];
  return {
    id: idOfCall(row),
    ...JSON.parse(summary),
    source,
    model,
    tool,
    at,
    problem,
    recovered,
    repeated,
    mark,
  };
}

export const idOfCall = ({ workspace_id, conversation_id, position }: CallKey): string =>
  `${workspace_id}.${conversation_id}.${position}`;

export function callKeyIn(id: string): CallKey | undefined {
  const [, workspace_id, conversation_id, position] = /^(.+)\.(\w+)\.(\d{1,9})$/.exec(id) ?? [];
  return workspace_id && conversation_id
    ? { workspace_id, conversation_id, position: Number(position) }
    : undefined;
}
