import { exchangesIn } from "../../../simulation/conversation.ts";
import type { Decider, SimulatedReply } from "../../../simulation/decide.ts";
import { codeList } from "../../../simulation/markdown.ts";
import { fullName } from "../check/names.ts";
import { draftIn, writeDraft } from "../draft.ts";
import { errorsListedIn, toolsListedIn } from "../prompt.ts";
import { planWorkflow } from "./plan.ts";
import { revise } from "./revise.ts";

const ADDITION = /^(?:and |also,? |then,? |after that,? )+/i;

/** Writes a workflow for the request or, after feedback, revises its last one as far as the feedback allows. */
export const decideWorkflow: Decider = ({ prompt }) => {
  const tools = toolsListedIn(prompt.find((message) => message.role === "system")?.content ?? "");
  const exchanges = exchangesIn(prompt);
  let [request, answers] = ["", [] as string[]];
  for (const { request: message } of exchanges.filter((each) => !errorsListedIn(each.request))) {
    const isAnswer = request && planWorkflow(request, [...answers, message], tools).unused.length === 0;
    if (isAnswer) answers.push(message);
    else if (request && ADDITION.test(message)) request += `, then ${message.replace(ADDITION, "")}`;
    else [request, answers] = [message, []];
  }
  const plan = planWorkflow(request, answers, tools);
  const needs = `This needs ${codeList(plan.steps.map(fullName))}.`;

  const errors = errorsListedIn(exchanges.at(-1)?.request ?? "");
  if (errors && plan.unmet.length > 0) {
    const gaps = plan.unmet.map((part) => `I found no tool that fits "${part.trim()}".`).join(" ");
    return decline(
      "I made a name up, and I try no other tool in its place.",
      `I cannot write this workflow. ${gaps}`,
    );
  }
  if (plan.reply && plan.unmet.length === 0)
    return decline("I cannot write a workflow from this alone.", plan.reply);
  if (!errors) return say(needs, writeDraft(plan.steps));
  const sent = exchanges.at(-2)?.answer ?? "";
  if (errors.length === 0)
    return say("The feedback does not say what is wrong, so I can only send the workflow again.", sent);
  const steps = draftIn(sent);
  if (!steps)
    return say("My reply could not be read, so I'll write the whole workflow again.", writeDraft(plan.steps));
  const remarks = revise(errors, { steps, planned: plan.steps, tools });
  return say(remarks.join(" ") || "Nothing in the list mends these errors.", writeDraft(steps));
};

function decline(reasoning: string, text: string): SimulatedReply {
  return say(reasoning, `${text}\n\n${writeDraft([])}`);
}

function say(reasoning: string, text: string): SimulatedReply {
  return { reasoning, text, calls: [] };
}
