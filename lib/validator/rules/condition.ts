import { ParseError } from "@marcbachmann/cel-js";
import { formatCount } from "../../base/text.ts";
import { type CallFact, type Facts, variablesOf } from "./facts.ts";
import { allowSteps, ConditionFailure, describeFailure, MOST_STEPS } from "./failure.ts";
import { type ConditionProblem, kindOf, syntaxProblem, TOO_DEEP } from "./messages.ts";
import { type Program, programOf } from "./program.ts";
import { cel, MOST_CHARACTERS } from "./syntax.ts";

export type { CallFact, Facts };

type CompiledCondition =
  | { ok: true; evaluate(facts: Facts): { ok: true; matches: boolean } | { ok: false; error: string } }
  | { ok: false; error: string; from: number; to: number };

const MOST_CACHED = 10_000;
const cache = new Map<string, CompiledCondition>();

/** Compiles a rule's CEL condition. Neither it nor `evaluate` throws. `from` and `to` are offsets in the source. */
export function compileCondition(source: string): CompiledCondition {
  const cached = cache.get(source);
  if (cached) return cached;
  const condition = compileAfresh(source);
  if (cache.size >= MOST_CACHED) cache.clear();
  if (source.length <= MOST_CHARACTERS) cache.set(source, condition);
  return condition;
}

function compileAfresh(source: string): CompiledCondition {
  const checked = checkCondition(source);
  if ("message" in checked) {
    const { message, start, end } = checked;
    const before = source.slice(0, start);
    const place = `line ${before.split("\n").length}, column ${start - before.lastIndexOf("\n")}`;
    return { ok: false, error: `${message} (${place})`, from: start, to: Math.min(end, source.length) };
  }
  return {
    ok: true,
    evaluate(facts) {
      try {
        allowSteps(MOST_STEPS);
        const matches = checked.run(variablesOf(facts));
        if (typeof matches === "boolean") return { ok: true, matches };
        return { ok: false, error: "The condition gives neither true nor false" };
      } catch (error) {
        return { ok: false, error: describeFailure(error) };
      }
    },
  };
}

/** The program for a condition, or the first thing that is wrong with it. */
function checkCondition(source: string): Program | ConditionProblem {
  const whole = { start: 0, end: source.length };
  if (source.length > MOST_CHARACTERS) {
    const message = `A condition can have at most ${formatCount(MOST_CHARACTERS)} characters`;
    return { ...whole, start: MOST_CHARACTERS, message };
  }
  if (source.trim() === "") return { ...whole, message: "The condition is empty" };
  try {
    allowSteps(MOST_STEPS);
    const tree = cel.parse(source).ast;
    const program = programOf(tree);
    if (program.type === "bool" || program.type === "dyn") return program;
    throw new ConditionFailure(`is ${kindOf(program.type)}, but a condition must be true or false`, tree);
  } catch (error) {
    if (error instanceof ParseError) return syntaxProblem(source, error);
    if (error instanceof RangeError) return { ...whole, message: TOO_DEEP };
    const { start, end } = (error instanceof ConditionFailure && error.node) || whole;
    return { start, end, message: describeFailure(error) };
  }
}
