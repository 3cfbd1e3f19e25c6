import { type JsonObject, pointerKeys } from "../base/json/value.ts";
import { firstCodePoints } from "../base/text.ts";
import type { Rejected } from "../validator/index.ts";
import { kindOfError } from "./error-kind.ts";
import type { Problem } from "./schema.ts";

type ProblemKey = Pick<Problem, "tool" | "parameter" | "gate" | "kind" | "rule">;

/** What is kept of a verdict that rejects. */
export type Rejection = Pick<Rejected, "gate" | "code" | "rule" | "feedback" | "issues">;

/** With names this short, a problem's id fits a row of an index. */
const NAME_LENGTH = 100;

/** A name as it is counted and shown. */
export function labelOf(name: string): string {
  return firstCodePoints(name, NAME_LENGTH).replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd");
}

/** A rejection's problem is the gate's, whatever the tool answered. */
export function problemOf(
  tool: string,
  args: JsonObject,
  rejection: Rejection | undefined,
  error: string | undefined,
): string | null {
  if (rejection) {
    const { gate, code, rule, issues } = rejection;
    const [parameter] = pointerKeys(issues[0]?.path ?? "");
    return idOf({ tool, parameter: parameter ?? null, gate, kind: code, rule });
  }
  return error === undefined ? null : idOf({ tool, gate: null, ...kindOfError(error, args) });
}

/** The id spells the problem out, so that it is the same in every report and database. */
function idOf({ tool, parameter, gate, kind, rule }: ProblemKey): string {
  return JSON.stringify([
    labelOf(tool),
    parameter && labelOf(parameter),
    gate,
    kind,
    ...(rule ? [labelOf(rule)] : []),
  ]);
}

export function readProblem(id: string): ProblemKey {
  const [tool, parameter, gate, kind, rule] = JSON.parse(id);
  return { tool, parameter, gate, kind, rule };
}
