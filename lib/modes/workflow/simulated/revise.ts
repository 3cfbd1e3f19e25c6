import { pointerKeys } from "../../../base/json/value.ts";
import { fixArguments } from "../../../simulation/fix-arguments.ts";
import { code } from "../../../simulation/markdown.ts";
import { fullName, type WorkflowTool } from "../check/names.ts";
import type { DraftStep } from "../draft.ts";
import { argumentsFor, freeId } from "./plan.ts";

type Desk = {
  /** The last attempt, which is changed in place. */
  steps: DraftStep[];
  /** What the request asks for. It is consulted only about a step that an error names. */
  planned: readonly DraftStep[];
  tools: readonly WorkflowTool[];
};

/** Acts on one error, and says what it did. */
type Fix = (found: string[], desk: Desk) => string | undefined;

const COMPLAINT = /^Invalid arguments for step '(.+?)' \(.+?\): (\/.*?): (.*)/s;

const FIXES: [RegExp, Fix][] = [
  [/^Invalid (action|trigger): '(.+?)'\. It is not in the <available_tools> list\.(.*)/s, replaceTool],
  [/^Unknown dependency: step '(.+?)' depends on '(.+?)', which(?:.*Did you mean '(.+)'\?)?/s, relink],
  [/^Cyclic dependency: (.*)/s, breakCycle],
  [/^Unmet prerequisite: step '(.+?)' \(.+?\) requires '(.+?)' to run/s, addPrerequisite],
];

/** Changes what the errors point at, and nothing else. Gives a sentence for each change. */
export function revise(errors: readonly string[], desk: Desk): string[] {
  const remarks = errors.flatMap((error) =>
    FIXES.flatMap(([pattern, fix]) => {
      const found = pattern.exec(error);
      return (found && fix(found.slice(1), desk)) ?? [];
    }),
  );
  return [...new Set(remarks), ...mendArguments(errors, desk)];
}

function stepCalled(id: string | undefined, steps: readonly DraftStep[]): DraftStep | undefined {
  return steps.find((step) => step.id === id);
}

function replaceTool([kind, name = "", advice = ""]: string[], { steps, planned, tools }: Desk) {
  // A tool of the other kind was no slip of the pen, so names that resemble it are beside the point.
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

/** A step's complaints are taken together, since renaming one key also supplies a missing one. */
function mendArguments(errors: readonly string[], { steps, planned, tools }: Desk): string[] {
  return steps.flatMap((step) => {
    const complaints = errors.flatMap((error) => {
      const [, id, pointer = "", message = ""] = COMPLAINT.exec(error) ?? [];
      return id === step.id ? { keys: pointerKeys(pointer), message } : [];
    });
    const tool = tools.find(({ name }) => name === fullName(step));
    if (!tool || complaints.length === 0) return [];
    const meant = stepCalled(step.id, planned)?.arguments ?? {};
    step.arguments = fixArguments(tool, step.arguments ?? {}, meant, complaints);
    return `I'll correct the arguments of ${code(step.id)}.`;
  });
}

function relink([id = "", unknown, hinted]: string[], { steps }: Desk) {
  const step = stepCalled(id, steps);
  if (!step) return undefined;
  step.dependsOn = step.dependsOn?.flatMap((other) => (other === unknown ? (hinted ?? []) : other));
  return hinted
    ? `${code(id)} should wait for ${code(hinted)}.`
    : `I'll drop that dependency of ${code(id)}.`;
}

/** Within the cycle, a step keeps waiting only for those that are listed before it. */
function breakCycle([chain = ""]: string[], { steps }: Desk) {
  const members = steps.filter(({ id }) => chain.includes(`'${id}'`));
  members.forEach((step, index) => {
    step.dependsOn = step.dependsOn?.filter((other) => !stepCalled(other, members.slice(index)));
  });
  return "I'll remove the dependency that points forward, which closes the cycle.";
}

function addPrerequisite([id = "", needed = ""]: string[], { steps, tools }: Desk) {
  const step = stepCalled(id, steps);
  const tool = tools.find(({ name }) => name === needed);
  if (!step || !tool) return undefined;
  let first = steps.find((other) => fullName(other) === needed);
  if (!first) {
    const { kind, toolkit, slug } = tool;
    const args = argumentsFor(tool, "", steps.find((other) => other.kind === "trigger")?.id);
    first = { kind, toolkit, slug, id: freeId(slug, steps), arguments: args, dependsOn: step.dependsOn };
    steps.splice(steps.indexOf(step), 0, first);
  }
  const implied = first.dependsOn ?? [];
  step.dependsOn = [...(step.dependsOn ?? []).filter((other) => !implied.includes(other)), first.id];
  return `${code(id)} needs ${code(needed)} first, so I'll put that before it.`;
}
