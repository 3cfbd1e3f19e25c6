import { pointerKeys } from "../../../base/json/value.ts";
import { fillArguments } from "../../../simulation/fill-arguments.ts";
import { fixArguments } from "../../../simulation/fix-arguments.ts";
import { code } from "../../../simulation/markdown.ts";
import { fullName, type WorkflowTool } from "../check/names.ts";
import type { DraftStep } from "../draft.ts";
import { freeId, referencesTo } from "./plan.ts";

type Revision = {
  /** The last attempt, which is changed in place. */
  steps: DraftStep[];
  /** What the request asks for. It is consulted only about a step that an error names. */
  planned: readonly DraftStep[];
  tools: readonly WorkflowTool[];
};

/** Acts on one error, and says what it did. */
type Fix = (found: string[], revision: Revision) => string | undefined;

const ARGUMENT_ERROR = /^Invalid arguments for step '(.+?)' \(.+?\): (\/.*?): (.*)/s;

const FIXES: [RegExp, Fix][] = [
  [/^Invalid (action|trigger): '(.+?)'\. It is not in the <available_tools> list\.(.*)/s, replaceTool],
  [/^Unknown dependency: step '(.+?)' depends on '(.+?)', which(?:.*Did you mean '(.+)'\?)?/s, relink],
  [/^Cyclic dependency: (.*)/s, breakCycle],
  [/^Unmet prerequisite: step '(.+?)' \(.+?\) requires '(.+?)' to run/s, addPrerequisite],
];

/** Changes what the errors point at, and nothing else. Gives a sentence for each change. */
export function revise(errors: readonly string[], revision: Revision): string[] {
  const remarks = errors.flatMap((error) =>
    FIXES.flatMap(([pattern, fix]) => {
      const found = pattern.exec(error);
      return (found && fix(found.slice(1), revision)) ?? [];
    }),
  );
  return [...new Set(remarks), ...fixStepArguments(errors, revision)];
}

function stepCalled(id: string | undefined, steps: readonly DraftStep[]): DraftStep | undefined {
  return steps.find((step) => step.id === id);
}

function replaceTool([kind, name = "", advice = ""]: string[], { steps, planned, tools }: Revision) {
  // A trigger used as an action (or the reverse) is no typo, so similar names would not help.
  const offers = advice.includes("cannot be used as") ? "" : (advice.split("Did you mean")[1] ?? "");
  const offered = [...offers.matchAll(/'(.+?)'(?= or |\?)/g)].map(([, offer]) => offer);
  let remark: string | undefined;
  for (const step of steps.filter((each) => each.kind === kind && fullName(each) === name)) {
    const meant = stepCalled(step.id, planned);
    const fitting = meant && fullName(meant);
    const choice = offered.length === 0 || offered.includes(fitting) ? fitting : offered[0];
    const tool = tools.find((each) => each.name === choice && each.kind === kind);
    if (!tool) continue;
    Object.assign(step, { toolkit: tool.toolkit, slug: tool.slug });
    remark = `${code(name)} is not among the ${kind}s, so I'll use ${code(tool.name)}, ${offered.length > 0 ? "as suggested" : "from the list"}.`;
  }
  return remark;
}

/** A step's errors are fixed together, since renaming an unknown key may also supply a missing one. */
function fixStepArguments(errors: readonly string[], { steps, planned }: Revision): string[] {
  return steps.flatMap((step) => {
    const argumentErrors = errors.flatMap((error) => {
      const [, id, pointer = "", message = ""] = ARGUMENT_ERROR.exec(error) ?? [];
      return id === step.id ? { keys: pointerKeys(pointer), message } : [];
    });
    if (argumentErrors.length === 0) return [];
    const meant = stepCalled(step.id, planned)?.arguments ?? {};
    step.arguments = fixArguments(step.arguments ?? {}, meant, argumentErrors);
    return `I'll correct the arguments of ${code(step.id)}.`;
  });
}

function relink([id = "", unknown, hinted]: string[], { steps }: Revision) {
  const step = stepCalled(id, steps);
  if (!step) return undefined;
  step.dependsOn = step.dependsOn?.flatMap((other) => (other === unknown ? (hinted ?? []) : other));
  return hinted
    ? `${code(id)} should wait for ${code(hinted)}.`
    : `I'll drop that dependency of ${code(id)}.`;
}

/** Within the cycle, a step keeps waiting only for those that are listed before it. */
function breakCycle([chain = ""]: string[], { steps }: Revision) {
  const members = steps.filter(({ id }) => chain.includes(`'${id}'`));
  members.forEach((step, index) => {
    step.dependsOn = step.dependsOn?.filter((other) => !stepCalled(other, members.slice(index)));
  });
  return "I'll remove the dependency that points forward, which closes the cycle.";
}

function addPrerequisite([id = "", needed = ""]: string[], { steps, tools }: Revision) {
  const step = stepCalled(id, steps);
  const tool = tools.find(({ name }) => name === needed);
  if (!step || !tool) return undefined;
  let first = steps.find((other) => fullName(other) === needed);
  if (!first) {
    const { kind, toolkit, slug } = tool;
    const source = steps.find((other) => other.kind === "trigger")?.id;
    const filled = fillArguments(tool, "");
    const args = { ...filled.args, ...(source && referencesTo(source, filled.missing)) };
    first = { kind, toolkit, slug, id: freeId(slug, steps), arguments: args, dependsOn: step.dependsOn };
    steps.splice(steps.indexOf(step), 0, first);
  }
  const implied = first.dependsOn ?? [];
  step.dependsOn = [...(step.dependsOn ?? []).filter((other) => !implied.includes(other)), first.id];
  return `${code(id)} needs ${code(needed)} first, so I'll put that before it.`;
}
