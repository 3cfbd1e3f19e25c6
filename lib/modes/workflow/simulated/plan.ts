import type { JsonObject } from "../../../base/json/value.ts";
import { wordsOf } from "../../../base/text.ts";
import { fillArguments } from "../../../simulation/fill-arguments.ts";
import { matchTool } from "../../../simulation/match-tool.ts";
import { masked, mentionsIn } from "../../../simulation/mentions.ts";
import { tasksFor } from "../../../simulation/plan.ts";
import { stagesOf } from "../../../simulation/split-request.ts";
import { slugsOf, type WorkflowTool } from "../check/names.ts";
import type { DraftStep } from "../draft.ts";

export type WorkflowPlan = {
  steps: DraftStep[];
  /** The parts of the request that no tool fits. */
  unmet: string[];
};

const LEADING_EVENT =
  /^(?:when(?:ever)?|if|once|on|(?=every|each))\b ?([^,:]+?)(?:[,:]| then) +(?:then +)?/di;
const TRAILING_EVENT = /,? (?:when(?:ever)?|(?=every|each))\b ?([^,]+)$/di;

/** The workflow that a request asks for. As in chat, prerequisites are left out until feedback names them. */
export function planWorkflow(request: string, tools: readonly WorkflowTool[]): WorkflowPlan {
  const triggers = tools.filter(({ kind }) => kind === "trigger");
  const actions = tools.filter(({ kind }) => kind === "action");
  const { event, work } = splitAtEvent(request);
  const trigger = event ? matchTool(event, triggers)?.tool : undefined;
  const chosen = triggers.find((tool) => tool === trigger);
  const steps: DraftStep[] = chosen
    ? [{ kind: "trigger", id: "trigger", toolkit: chosen.toolkit, slug: chosen.slug }]
    : [];
  const unmet = event && !chosen ? [event] : [];

  let dependsOn: string[] = [];
  for (const stage of stagesOf(work, actions)) {
    const source = steps.at(-1)?.id;
    const added: string[] = [];
    for (const { next, details } of tasksFor(stage, { tools: actions, succeeded: [], said: [] })) {
      if (!next) {
        unmet.push(details);
        continue;
      }
      const tool = actions.find(({ name }) => name === next.name);
      const { toolkit, slug } = tool ?? slugsOf(next.name);
      const id = freeId(slug, steps);
      const args = tool ? argumentsFor(tool, details, source) : next.args;
      steps.push({ kind: "action", id, toolkit, slug, arguments: args, dependsOn });
      added.push(id);
    }
    if (added.length > 0) dependsOn = added;
  }
  return { steps: dependsOn.length > 0 ? steps : [], unmet };
}

/** What the request does not give is taken from the output of the step before, if there is one. */
export function argumentsFor(tool: WorkflowTool, request: string, source: string | undefined): JsonObject {
  const { args, guessed } = fillArguments(tool, request);
  const referred = source ? guessed.filter((key) => Object.hasOwn(args, key)) : [];
  return { ...args, ...Object.fromEntries(referred.map((key) => [key, `{{${source}.${key}}}`])) };
}

export function freeId(slug: string, steps: readonly DraftStep[]): string {
  const stem = wordsOf(slug).join("_") || "step";
  let id = stem;
  for (let count = 2; steps.some((step) => step.id === id); count++) id = `${stem}_${count}`;
  return id;
}

function splitAtEvent(request: string): { event?: string; work: string } {
  const quotes = mentionsIn(request).filter(({ kind }) => kind === "quoted");
  const outsideQuotes = masked(request, quotes);
  const found = LEADING_EVENT.exec(outsideQuotes) ?? TRAILING_EVENT.exec(outsideQuotes);
  const span = found?.indices?.[1];
  if (!found || !span) return { work: request };
  return {
    event: request.slice(...span),
    work: request.slice(0, found.index) + request.slice(found.index + found[0].length),
  };
}
