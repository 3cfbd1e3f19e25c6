import { nearest } from "@/lib/validator/arguments/nearest.ts";
import { covers } from "@/lib/validator/gates/rules.ts";
import { compileCondition } from "@/lib/validator/rules/condition.ts";
import { namesIn, parametersIn } from "@/lib/validator/rules/mentions.ts";
import type { Rule, Tool } from "@/lib/validator/schema.ts";
import { mayHave, parametersOf } from "./parameters.ts";

/** What a condition's names are checked against. */
export type Scope = { tools: readonly Tool[]; names: ReadonlySet<string>; intents: readonly string[] };

/** An error keeps a rule from being saved. A warning does not: an agent's request may bring other tools. */
export type Problem = { severity: "error" | "warning"; message: string; from: number; to: number };

export const coveredBy = (rule: Pick<Rule, "tools">, { tools }: Scope): Tool[] =>
  tools.filter(({ name }) => covers(rule, name));

/** What is wrong with a condition, and the names in it that lead nowhere. */
export function problemsIn(when: string, covered: readonly Tool[], { names, intents }: Scope): Problem[] {
  const condition = compileCondition(when);
  if (!condition.ok)
    return [{ severity: "error", message: condition.error, from: condition.from, to: condition.to }];

  const warning = (
    { from, to }: Pick<Problem, "from" | "to">,
    lack: string,
    name: string,
    known: Iterable<string>,
  ): Problem => {
    const near = nearest(name, [...known]);
    return {
      severity: "warning",
      message: `${lack} '${name}'.${near ? ` Did you mean '${near}'?` : ""}`,
      from,
      to,
    };
  };
  const paths = () => parametersOf(covered).map(({ path }) => path.join("."));
  return [
    ...parametersIn(when)
      .filter(({ path }) => covered.length > 0 && !covered.some((tool) => mayHave(tool, path)))
      .map((use) => warning(use, "No tool of this rule has the parameter", use.path.join("."), paths())),
    ...namesIn(when, "tool")
      .filter(({ name }) => !names.has(name))
      .map((use) => warning(use, "The catalog has no tool named", use.name, names)),
    ...namesIn(when, "intent")
      .filter(({ name }) => !intents.includes(name))
      .map((use) => warning(use, "There is no intent named", use.name, intents)),
  ];
}

/** Why a saved rule may not do what it was written for. */
export function warningsAbout(rule: Rule, scope: Scope): string[] {
  const covered = coveredBy(rule, scope);
  const messages = problemsIn(rule.when, covered, scope).map(({ message }) => message);
  return [...new Set([...(covered.length === 0 ? ["It covers no tool of the catalog."] : []), ...messages])];
}
