import { stem } from "../../../base/english.ts";
import { canonicalJson, type JsonObject } from "../../../base/json/value.ts";
import { wordsOf } from "../../../base/text.ts";
import { questionFor, withAnswer } from "../../../simulation/ask.ts";
import { fillArguments } from "../../../simulation/fill-arguments.ts";
import { invented } from "../../../simulation/invent.ts";
import { plain } from "../../../simulation/markdown.ts";
import { matchTool, rankTools } from "../../../simulation/match-tool.ts";
import { masked, mentionsIn, withoutQuotes } from "../../../simulation/mentions.ts";
import { inPlainWords, SCHEDULE } from "../../../simulation/phrasing.ts";
import { tasksFor } from "../../../simulation/plan.ts";
import { readMessage } from "../../../simulation/read-message.ts";
import { roleOf } from "../../../simulation/roles.ts";
import { parametersOf } from "../../../simulation/schema.ts";
import { stagesOf } from "../../../simulation/split-request.ts";
import { newTask, type Task } from "../../../simulation/task.ts";
import { contentWords, isWriteVerb, termsOf } from "../../../simulation/words.ts";
import { slugsOf, type WorkflowTool } from "../check/names.ts";
import type { DraftStep } from "../draft.ts";

export type WorkflowPlan = {
  steps: DraftStep[];
  /** The parts of the request that no tool fits. Their steps have made-up names. */
  unmet: string[];
  /** Said in place of a workflow, such as a question. */
  reply?: string;
  /** The user's answers that no question took. */
  unused: string[];
};

const LEADING_EVENT =
  /^(?:when(?:ever)?|if|once|on|(?:every|each) time)\b ?([^,:]+?)(?:[,:]| then) +(?:then +)?/di;
const TRAILING_EVENT = /,? (?:when(?:ever)?|(?:every|each) time)\b ?([^,]+)$/di;
/** "Label new emails" starts with each new email. "Create a new ticket" starts with nothing. */
const EACH_NEW =
  /(?:^[Ff]or )?\b(?:(?:every|each|all) |(?=new (?:\p{Lu}\w+ )?\w+[^\Ws]s\b))(new (?:\p{Lu}\w+ )?\w+(?: (?:from|about|that) \S+)?)/du;
const FILLER = /^(?:some(?:one|body)|gets?|got|receives?|comes?|arrives?)$/;

/** The workflow that a request asks for. As in chat, prerequisites are left out until feedback names them. */
export function planWorkflow(
  message: string,
  answers: readonly string[],
  tools: readonly WorkflowTool[],
): WorkflowPlan {
  const actions = tools.filter(({ kind }) => kind === "action");
  const { request, reply } = readMessage(message, tools);
  const plan: WorkflowPlan = { steps: [], unmet: [], reply, unused: [...answers] };
  if (reply) return plan;
  const { event, work } = splitAtEvent(request);

  function add(kind: DraftStep["kind"], planned: Task, dependsOn?: string[]): string[] {
    let task = planned;
    while (!plan.reply && plan.unused[0] !== undefined) {
      const [answered] = withAnswer([task], plan.unused[0], tools) ?? [];
      if (!answered) break;
      task = answered;
      plan.unused.shift();
    }
    plan.reply ??= task.next ? questionFor(task, tools) : task.remarks.join(" ");
    if (!task.next) return [];
    const { name, args } = task.next;
    if (task.isInvented) plan.unmet.push(plain(task.request));
    const { toolkit, slug } =
      tools.find((tool) => tool.name === name) ??
      slugsOf(task.isInvented ? `${wordsOf(name).at(-1)}.${name.toUpperCase()}` : name);
    const id = kind === "trigger" ? kind : freeId(slug, plan.steps);
    const isUnset = kind === "trigger" && Object.keys(args).length === 0;
    plan.steps.push({ kind, id, toolkit, slug, arguments: isUnset ? undefined : args, dependsOn });
    return [id];
  }

  if (event) add("trigger", triggerFor(event, tools));
  let dependsOn: string[] = [];
  for (const stage of stagesOf(work, actions)) {
    // A clock has no output to refer to.
    const source = dependsOn.at(-1) ?? (event && !SCHEDULE.test(event) ? "trigger" : undefined);
    const before = dependsOn;
    dependsOn = tasksFor(stage, { tools: actions, succeeded: [], said: [] }).flatMap((task) =>
      add("action", withReferences(task, source, actions), before),
    );
  }
  if (dependsOn.length === 0) plan.reply ??= "What should the workflow do?";
  return plan;
}

/** A trigger that does not fit is never left out, or the workflow would run at another time than was asked for. */
function triggerFor(event: string, tools: readonly WorkflowTool[]): Task {
  const triggers = tools.filter(({ kind }) => kind === "trigger");
  const plainEvent = inPlainWords(event);
  const values = mentionsIn(plainEvent).filter(({ kind }) => kind !== "name");
  const words = contentWords(masked(plainEvent, values).toLowerCase());
  // Only the period tells schedules apart: "every Monday" is not "every day".
  const period = SCHEDULE.test(event)
    ? words.find((word) => !/^(?:every|each|noon|midnight)$/.test(word))
    : undefined;
  const real = matchTool(
    period?.replace(/^(?:day|morning|evening|night)$/, "daily $&") ?? `the ${words.join(" ")}`,
    triggers,
  )?.tool;
  const unmet = invented(event, `on_${words.slice(0, 2).join("_") || "event"}`, {});
  if (!real) return unmet;
  // A schedule that declares no settings is still told its time.
  const parameters = real.parameters ?? (period ? { properties: { time: {} } } : {});
  const { args, missing } = fillArguments({ ...real, parameters }, event);
  // `ISSUE_OPENED` is not for "an issue is closed", nor `NEW_EMAIL` for "an email from Bob arrives".
  const taken = wordsOf(canonicalJson(args));
  const asked = [...words, ...values.flatMap(({ value }) => wordsOf(value))];
  const isMet = (word: string) =>
    FILLER.test(word) || taken.includes(word) || rankTools(word, [real]).length > 0;
  const isNamed = termsOf(slugsOf(real.name).slug).every((term) => words.map(stem).includes(term));
  const fits = period || asked.every((word) => isMet(word) || (word === "new" && isNamed));
  return fits ? newTask(event, { name: real.name, args, missing, why: "" }) : unmet;
}

function withReferences(task: Task, source: string | undefined, tools: readonly WorkflowTool[]): Task {
  const tool = tools.find(({ name }) => name === task.next?.name);
  if (!task.next || !tool || !source) return task;
  // Where something goes, such as a channel or an address, is for the user to say.
  const lacking = parametersOf(tool.parameters).filter(({ key }) => task.next?.missing?.includes(key));
  const referred = lacking
    .filter((each) => ["id", "number", "text"].includes(roleOf(each)))
    .map(({ key }) => key);
  const missing = task.next.missing?.filter((key) => !referred.includes(key));
  return {
    ...task,
    next: { ...task.next, args: { ...task.next.args, ...referencesTo(source, referred) }, missing },
  };
}

/** Arguments that are taken from the output of an earlier step. */
export function referencesTo(source: string, keys: readonly string[]): JsonObject {
  return Object.fromEntries(keys.map((key) => [key, `{{${source}.${key}}}`]));
}

export function freeId(slug: string, steps: readonly DraftStep[]): string {
  const stem = wordsOf(slug).join("_") || "step";
  let id = stem;
  for (let count = 2; steps.some((step) => step.id === id); count++) id = `${stem}_${count}`;
  return id;
}

/** In "when a payment fails send an email", the event ends before the first verb that could start a command. */
function unpunctuated(request: string): RegExp {
  const verb = request
    .split(" ")
    .slice(3)
    .find((word) => /^[a-z]+(?<!ed|s)$/.test(word) && isWriteVerb(stem(word)));
  return new RegExp(String.raw`^when(?:ever)? (\S+ .+?) (?=${verb ?? "$"}\b)`, "di");
}

function splitAtEvent(request: string): { event?: string; work: string } {
  const outsideQuotes = withoutQuotes(request);
  const found = [LEADING_EVENT, SCHEDULE, unpunctuated(outsideQuotes), TRAILING_EVENT, EACH_NEW]
    .map((pattern) => pattern.exec(outsideQuotes))
    .find(Boolean);
  const span = found?.indices?.[1];
  if (!found || !span) return { work: request };
  const [before, after] = [request.slice(0, found.index), request.slice(found.index + found[0].length)];
  const pronoun = before && /^(?:every |each |all )?new /.test(found[0]) ? "it" : "";
  return { event: request.slice(...span), work: (before + pronoun + after).replace(/^, */, "") };
}
