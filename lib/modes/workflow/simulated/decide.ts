import { exchangesIn } from "../../../simulation/conversation.ts";
import type { Decider, SimulatedReply } from "../../../simulation/decide.ts";
import { codeList, plain } from "../../../simulation/markdown.ts";
import { fullName } from "../check/names.ts";
import { draftIn, writeDraft } from "../draft.ts";
import { errorsListedIn, toolsListedIn } from "../prompt.ts";
import { planWorkflow, type WorkflowPlan } from "./plan.ts";
import { revise } from "./revise.ts";

const ADDITION = /^(?:and |also,? |then,? |after that,? )+/i;

/** Writes a workflow for the request or, after feedback, revises its last one as far as the feedback allows. */
export const decideWorkflow: Decider = ({ prompt }) => {
  const tools = toolsListedIn(prompt.find((message) => message.role === "system")?.content ?? "");
  const exchanges = exchangesIn(prompt);
  const request = exchanges
    .map((exchange) => exchange.request)
    .filter((message) => !errorsListedIn(message))
    .reduce(
      (before, next) =>
        ADDITION.test(next) && before ? `${before}, then ${next.replace(ADDITION, "")}` : next,
      "",
    );
  const plan = planWorkflow(request, tools);

  const errors = errorsListedIn(exchanges.at(-1)?.request ?? "");
  if (!errors) return firstAttempt(plan);
  const sent = exchanges.at(-2)?.answer ?? "";
  if (errors.length === 0)
    return say("The feedback does not say what is wrong, so I can only send the workflow again.", sent);
  const steps = draftIn(sent);
  if (!steps)
    return say("My reply could not be read, so I'll write the whole workflow again.", writeDraft(plan.steps));
  const remarks = revise(errors, { steps, planned: plan.steps, tools });
  return say(remarks.join(" ") || "Nothing in the list mends these errors.", writeDraft(steps));
};

function firstAttempt({ steps, unmet }: WorkflowPlan): SimulatedReply {
  const gaps = unmet.map((part) => `No tool in the list fits "${plain(part)}".`);
  const reasoning =
    steps.length > 0 ? `This needs ${codeList(steps.map(fullName))}.` : "No action fits this request.";
  return say(reasoning, [...gaps, writeDraft(steps)].join("\n\n"));
}

function say(reasoning: string, text: string): SimulatedReply {
  return { reasoning, text, calls: [] };
}
