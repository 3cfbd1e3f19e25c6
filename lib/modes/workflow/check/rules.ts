import { getOrCreate } from "../../../base/collections.ts";
import { isJsonObject, type JsonObject } from "../../../base/json/value.ts";
import { covers, evaluateRule, messageFor, strictestFirst } from "../../../validator/gates/rules.ts";
import type { CallFact } from "../../../validator/rules/condition.ts";
import { formOf } from "../../../validator/rules/forms.ts";
import { pathsIn } from "../../../validator/rules/mentions.ts";
import { loopOf, sourceOf, treeOf } from "../../../validator/rules/syntax.ts";
import type { Rule, Tool } from "../../../validator/schema.ts";
import { fullName, slugsOf } from "./names.ts";
import { holdsReference } from "./references.ts";
import type { WorkflowFinding, WorkflowNode, WorkflowProblem } from "./schema.ts";
import { quote } from "./steps.ts";

/** Ordering every pair of steps is quadratic, so in a longer workflow the earlier calls count as unknown. */
const MOST_ORDERED = 200;

/** An action under its name in the catalog. `args` is missing if they are invalid. */
type StepCall = { name: string; args?: unknown };

/** The calls that surely come before a step, those that may, and whether the former have only one order. */
type History = { before: StepCall[]; parallel: StepCall[]; isOrdered: boolean };

/** Applies call rules to the actions. `validArguments` holds, by node, the repaired arguments of each valid step. */
export function createRulesCheck(tools: readonly Tool[], rules: readonly Rule[]) {
  const catalogNames = new Map([
    ...tools.map(({ name, group }) => [fullName(slugsOf(name, group)), name] as const),
    ...tools.map(({ name }) => [name, name] as const),
  ]);
  const judges = strictestFirst(rules).map((rule) => ({ rule, judge: createJudge(rule) }));

  return (nodes: readonly WorkflowNode[], validArguments: readonly unknown[]) => {
    const problems: WorkflowProblem[] = [];
    const warnings: WorkflowFinding[] = [];
    const calls = nodes.map((step, node) => ({
      name: catalogNames.get(fullName(step)) ?? fullName(step),
      args: validArguments[node],
    }));
    const historyOf = historiesIn(nodes, calls);

    nodes.forEach((step, node) => {
      const call = calls[node];
      if (step.kind !== "action" || call?.args === undefined) return;
      for (const { rule, judge } of judges.filter(({ rule }) => covers(rule, call.name))) {
        const outcome = judge(call, () => historyOf(node));
        const name = quote(rule.name);
        if (!outcome) warnings.push({ node, message: `the rule ${name} cannot be decided until it runs` });
        else if (outcome.ok && !outcome.matches) continue;
        else if (rule.action === "ask")
          warnings.push({
            node,
            message: `needs approval by the rule ${name}: ${messageFor(rule, outcome)}`,
          });
        else {
          const message = `Broken rule: step ${quote(step.id)} (${fullName(step)}) is refused by ${name}. ${messageFor(rule, outcome)}`;
          const retryable = rule.action !== "abort";
          problems.push({ stage: "validation", code: "rule-violation", node, message, retryable });
          return;
        }
      }
    });
    return { problems, warnings };
  };
}

/** A rule's outcome for a step, or `undefined` if it depends on what only a run can tell. */
function createJudge(rule: Rule) {
  const paths = pathsIn(rule.when);
  const tree = treeOf(rule.when);
  const loop = tree && loopOf(tree);
  // Such a rule, once broken, stays broken however many calls are added, and in whatever order.
  const isMonotone =
    formOf(rule.when)?.kind === "at-most" ||
    (loop?.name === "exists" &&
      sourceOf(loop.list) === "calls" &&
      paths.filter(([variable]) => variable === "calls").length === 1);

  function evaluate({ name, args }: StepCall, earlier: () => StepCall[] | undefined) {
    let isKnown = true;
    const unknown = <Value>(standIn: Value): Value => {
      isKnown = false;
      return standIn;
    };
    // A step runs only once those before it have succeeded.
    const asEarlier = (call: StepCall): CallFact => ({
      name: call.name,
      ok: true,
      get args() {
        return isJsonObject(call.args) && !holdsReference(call.args) ? call.args : unknown({});
      },
      get result() {
        return unknown(null);
      },
    });
    const calls = () => earlier()?.map(asEarlier) ?? unknown([]);
    const outcome = evaluateRule(rule, { tool: name, args: args as JsonObject, intent: null, calls });
    return isKnown ? outcome : undefined;
  }

  return (call: StepCall, historyOf: () => History | undefined) => {
    const isOpen = ([variable, ...path]: string[]) =>
      variable === "intent" || (variable === "args" && holdsReference(call.args, path));
    if (paths.some(isOpen)) return undefined;
    if (!isMonotone) {
      return evaluate(call, () => {
        const history = historyOf();
        return history?.isOrdered && history.parallel.length === 0 ? history.before : undefined;
      });
    }
    const history = historyOf();
    const fewest = evaluate(call, () => history?.before);
    if (!history?.parallel.length || (fewest?.ok && fewest.matches)) return fewest;
    const most = evaluate(call, () => [...history.before, ...history.parallel]);
    return most?.ok && !most.matches ? most : undefined;
  };
}

function historiesIn(nodes: readonly WorkflowNode[], calls: readonly StepCall[]) {
  const actions = [...nodes.keys()].filter((node) => nodes[node]?.kind === "action");
  const ancestors = new Map<number, Set<number>>();
  const waitsFor = (node: number) =>
    nodes[node]?.after.filter((each) => nodes[each]?.kind === "action") ?? [];
  const ancestorsOf = (node: number) =>
    getOrCreate(ancestors, node, () => {
      const found = new Set(waitsFor(node));
      for (const each of found) for (const earlier of waitsFor(each)) found.add(earlier);
      return found;
    });
  const callsAt = (some: number[]) => some.flatMap((node) => calls[node] ?? []);

  return (node: number): History | undefined => {
    if (actions.length > MOST_ORDERED || ancestorsOf(node).has(node)) return undefined;
    const before = [...ancestorsOf(node)].sort(
      (one, other) => ancestorsOf(one).size - ancestorsOf(other).size,
    );
    const parallel = actions.filter(
      (other) => other !== node && !ancestorsOf(node).has(other) && !ancestorsOf(other).has(node),
    );
    const isOrdered = before.every((earlier, place) => ancestorsOf(earlier).size === place);
    return { before: callsAt(before), parallel: callsAt(parallel), isOrdered };
  };
}
