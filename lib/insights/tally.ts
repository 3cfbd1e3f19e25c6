import { getOrCreate } from "../base/collections.ts";
import { clip } from "../base/text.ts";
import type { LoggedCall } from "./calls.ts";
import { BIT, outcomesOf } from "./outcomes.ts";
import { labelOf, readProblem } from "./problem.ts";
import type { CallSummary, Counts } from "./schema.ts";
import { OUTCOME_NAMES, type Source } from "./vocabulary.ts";

/** All that is counted of a call. */
export type CallFacts = {
  source: Source;
  model: string;
  tool: string;
  /** Those that it passes, and the one that its problem names. */
  parameters: string[];
  at: number | null;
  problem: string | null;
  /** See `outcomes.ts`. */
  outcomes: number;
};

/** `conversations` counts those in place of calls, and `blamed` the calls whose problem names a parameter. */
export type Facet =
  "conversations" | "source" | "model" | "tool" | "parameter" | "blamed" | "problem" | "hour" | "day";

/** The counts for one value of a facet. Those of a tool or a problem are also kept for each `parameter`. */
export type Count = Counts & { facet: Facet; value: string; parameter: string };

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

const MOST_PARAMETERS = 30;
const SHOWN_LENGTH = 600;

export function countedFactsOf(call: LoggedCall, source: Source): CallFacts {
  const { model, tool, args, at, problem } = call;
  const passed = Object.keys(args).slice(0, MOST_PARAMETERS).map(labelOf);
  const blamed = problem && readProblem(problem).parameter;
  return {
    source,
    model: labelOf(model),
    tool: labelOf(tool),
    parameters: [...new Set(blamed ? [...passed, blamed] : passed)].filter(Boolean).sort(),
    at,
    problem,
    outcomes: outcomesOf(call),
  };
}

export function callSummaryOf({
  call,
  at,
  model,
  tool,
  result,
  answer,
  rejection,
  repair,
}: LoggedCall): CallSummary {
  return {
    callId: labelOf(call.id),
    at,
    model: labelOf(model),
    tool: labelOf(tool),
    arguments: clip(call.arguments, SHOWN_LENGTH),
    result,
    error: result === "error" ? clip(answer ?? "", SHOWN_LENGTH) : undefined,
    repair: repair && clip(repair, SHOWN_LENGTH),
    rejection: rejection && {
      gate: rejection.gate,
      code: rejection.code,
      rule: rejection.rule,
      feedback: clip(rejection.feedback, SHOWN_LENGTH),
    },
  };
}

/** By `outcomes`, how many calls have just those. */
type Cell = Map<number, number>;

/** Counts calls by each facet. A negative number of `times` takes them away again. */
export class Tally {
  private readonly facets = new Map<Facet, Map<string | number, Map<string, Cell>>>();

  addConversations(times: number): void {
    this.note("conversations", "", "", 0, times);
  }

  add({ source, model, tool, parameters, at, problem, outcomes }: CallFacts, times = 1): void {
    const note = (facet: Facet, value: string | number, parameter = "") =>
      this.note(facet, value, parameter, outcomes, times);
    note("source", source);
    note("model", model);
    note("tool", tool);
    for (const parameter of parameters) {
      note("parameter", parameter);
      note("tool", tool, parameter);
      if (problem) note("problem", problem, parameter);
    }
    if (at !== null) {
      note("hour", Math.floor(at / HOUR_MS));
      note("day", Math.floor(at / DAY_MS));
    }
    if (!problem) return;
    note("problem", problem);
    const { parameter } = readProblem(problem);
    if (parameter) note("blamed", parameter);
  }

  /** Those that have come to nothing are left out. */
  counts(): Count[] {
    const counts: Count[] = [];
    for (const [facet, values] of this.facets) {
      for (const [value, cells] of values)
        for (const [parameter, cell] of cells)
          counts.push({ facet, value: String(value), parameter, ...countsIn(cell) });
    }
    return counts.filter((count) => count.calls !== 0 || OUTCOME_NAMES.some((name) => count[name] !== 0));
  }

  private note(
    facet: Facet,
    value: string | number,
    parameter: string,
    outcomes: number,
    times: number,
  ): void {
    const cell = getOrCreate(
      getOrCreate(getOrCreate(this.facets, facet, newMap), value, newMap),
      parameter,
      newMap,
    );
    cell.set(outcomes, (cell.get(outcomes) ?? 0) + times);
  }
}

const newMap = () => new Map();

export function noCounts(): Counts {
  return { calls: 0, ...Object.fromEntries(OUTCOME_NAMES.map((name) => [name, 0])) } as Counts;
}

function countsIn(cell: Cell): Counts {
  const counts = noCounts();
  for (const [outcomes, times] of cell) {
    counts.calls += times;
    for (const name of OUTCOME_NAMES) if (outcomes & BIT[name]) counts[name] += times;
  }
  return counts;
}
