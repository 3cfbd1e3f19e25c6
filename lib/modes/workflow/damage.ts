import { type Random, seededRandom } from "../../base/random.ts";
import type { FaultKind } from "../../events/faults.ts";
import type { Fault } from "../../events/model.ts";
import { badArguments, parseObject } from "../../simulation/faults/arguments.ts";
import { wrongName } from "../../simulation/faults/names.ts";
import type { Tool } from "../../validator/index.ts";
import { fullName, slugsOf, type WorkflowTool, workflowTools } from "./check/names.ts";
import { type DraftStep, draftIn, writeDraft } from "./draft.ts";

type FaultTarget = { steps: DraftStep[]; tools: WorkflowTool[]; random: Random; preferred?: string };

/** Changes the steps in place, and tells whether it could. */
type WorkflowFault = (target: FaultTarget) => boolean;

const TOOLKIT_SUFFIXES = ["_api", "_app", "_connector", "_v2"];

const WORKFLOW_FAULTS: Partial<Record<FaultKind, WorkflowFault>> = {
  "invented-action": (target) => inventSlug(target, "action"),
  "invented-trigger": (target) => inventSlug(target, "trigger"),
  "invented-toolkit": inventToolkit,
  "invented-several": (target) => {
    const free = { ...target, preferred: undefined };
    return [inventSlug(free, "trigger"), inventSlug(target, "action"), inventToolkit(free)].includes(true);
  },
  "trigger-as-action": ({ steps, tools, random }) => {
    const step = actionsOf(steps).at(-1);
    const triggers = random.shuffled(tools.filter(({ kind }) => kind === "trigger"));
    const trigger = triggers.find(({ toolkit }) => toolkit === step?.toolkit) ?? triggers[0];
    return change(step, trigger && { toolkit: trigger.toolkit, slug: trigger.slug });
  },
  "bad-step-arguments": ({ steps, tools, random }) =>
    actionsOf(steps).some((step) => {
      const tool = tools.find(({ name }) => name === fullName(step));
      const text = tool && badArguments(tool, step.arguments ?? {}, random);
      return change(step, text === undefined ? undefined : { arguments: parseObject(text) });
    }),
  "unknown-dependency": ({ steps }) => {
    const step = actionsOf(steps).at(-1);
    const [first = "setup", ...others] = step?.dependsOn ?? [];
    return change(step, { dependsOn: [`${first}_step`, ...others] });
  },
  "cyclic-dependency": ({ steps }) => {
    const actions = actionsOf(steps);
    const [first, last] = [actions[0], actions.at(-1)];
    if (!first || !last) return false;
    if (!last.dependsOn?.length) last.dependsOn = [first.id];
    return change(first, { dependsOn: [last.id] });
  },
};

/** A reply with a fault in its workflow, or `undefined` when it holds nothing that the fault can damage. */
export function damageWorkflow(
  text: string,
  fault: Fault & { seed: number },
  tools: readonly Tool[],
): string | undefined {
  const steps = draftIn(text);
  if (!steps?.length) return undefined;
  if (fault.kind === "cut-off-workflow") {
    const whole = writeDraft(steps);
    return whole.slice(0, Math.floor(whole.length * 0.7));
  }
  const random = seededRandom(fault.seed, fault.kind);
  const target = { steps, tools: workflowTools(tools), random, preferred: fault.name };
  return WORKFLOW_FAULTS[fault.kind]?.(target) ? writeDraft(steps) : undefined;
}

function actionsOf(steps: DraftStep[]): DraftStep[] {
  return steps.filter(({ kind }) => kind === "action");
}

function change(step: DraftStep | undefined, changes: Partial<DraftStep> | undefined): boolean {
  return Boolean(step && changes && Object.assign(step, changes));
}

function inventSlug({ steps, tools, random, preferred }: FaultTarget, kind: DraftStep["kind"]): boolean {
  const own = steps.filter((step) => step.kind === kind);
  const step = own.find(({ toolkit }) => preferred?.startsWith(`${toolkit}.`)) ?? own[0];
  if (!step) return false;
  const { toolkit, slug: wanted } = slugsOf(preferred ?? step.slug, step.toolkit);
  const siblings = tools.filter((tool) => tool.toolkit === toolkit).map(({ slug }) => ({ name: slug }));
  const slug = wrongName("synonym", step.slug, siblings, random, wanted);
  return change(step, slug === undefined ? undefined : { toolkit, slug });
}

function inventToolkit({ steps, tools, random, preferred }: FaultTarget): boolean {
  const step = actionsOf(steps).at(-1);
  const real = new Set(tools.map(({ toolkit }) => toolkit));
  const made = random.shuffled(TOOLKIT_SUFFIXES).map((suffix) => step?.toolkit + suffix);
  const toolkit = [preferred?.split(".")[0], ...made].find((name) => name && !real.has(name));
  return change(step, toolkit === undefined ? undefined : { toolkit });
}
