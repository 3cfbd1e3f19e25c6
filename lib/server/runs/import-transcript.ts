import type { RunRecord } from "../../contract/run-file.ts";
import { joinTexts, systemIn, type UserMessage } from "../../conversation/message.ts";
import { resultsIn } from "../../conversation/pairing.ts";
import type { Model } from "../../events/model.ts";
import { outcomeEvent } from "../../events/outcome.ts";
import type { NewEvent } from "../../events/schema.ts";
import { EMPTY_TIMELINE, reduceTimeline } from "../../events/timeline.ts";
import { intentOf } from "../../guard/intent.ts";
import { replyEvents, verdictEvents } from "../../guard/step.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import type { Basis, Judge } from "../../insights/judge.ts";
import type { LoggedMessage } from "../../logs/log.ts";
import { beginLog } from "../../logs/out-of-sight.ts";

const INSTRUCTIONS_LENGTH = 100_000;
const MODEL_LENGTH = 300;

const NO_PROMPT = "(The transcript starts after the user's message.)";

const ANSWERED: NewEvent = { type: "run-ended", status: "completed", reason: "answered" };
const UNANSWERED: NewEvent = {
  type: "run-ended",
  status: "stopped",
  reason: "stopped",
  message: "The transcript holds no final answer to this message.",
};

/** Gives each call of a transcript the verdict that it would have had, and then the result that it really got. */
export async function runsOf(logged: KeptConversation, judge: Judge): Promise<RunRecord[]> {
  const { messages, at: began } = logged;
  await judge.prepare([logged]);
  const basis = judge.basisOf(logged);
  const { validator } = basis;
  const config = configOf(logged, basis);
  const named = (logged.model ?? messages.find((message) => message.model)?.model)?.slice(0, MODEL_LENGTH);
  const hasOwnTools = basis.whose !== "workspace" || undefined;
  const model: Model = { provider: "manual", transcript: { model: named, hasOwnTools } };
  const conversation = basis.conversationOf([]);
  beginLog(conversation, logged);
  const validatorOf = ({ tools }: LoggedMessage) =>
    tools ? judge.basisOf(logged, tools).validator : validator;

  let at = began ?? messages.find((message) => message.at !== undefined)?.at ?? Date.now();
  function reach(message: LoggedMessage | undefined): void {
    at = Math.max(at, message?.at ?? at);
  }
  const results = resultsIn(messages);

  return runsIn(messages).map(({ said, following }) => {
    const events: RunRecord["events"] = [];
    let timeline = EMPTY_TIMELINE;
    function record(...added: NewEvent[]): void {
      for (const event of added) {
        events.push({ ...event, at });
        timeline = reduceTimeline(timeline, { ...event, at });
      }
    }

    for (const message of said) conversation.add(message);
    reach([...said, ...following].find((message: LoggedMessage) => message.at));
    const opening = conversation.context();
    const prompt = said.length > 0 ? said.flatMap(shownParts).join("\n\n") : NO_PROMPT;
    const objective = opening.objective === prompt ? undefined : (opening.objective ?? "");
    record({ type: "run-started", prompt, objective, mode: "chat", model, policy: config.policy });
    record(intentOf(validator, opening));

    for (const message of following) {
      if (message.role === "assistant") {
        const step = timeline.steps.length + 1;
        const idAt = (place: number): string => `call_${step}_${place + 1}`;
        const calls = message.calls.map((call, place) => ({ ...call, id: idAt(place) }));
        const thought = joinTexts(message.reasoning ?? []);
        const reasoning = thought ? [{ text: thought }] : [];
        record({ type: "step-started", step });
        reach(message);
        record(...replyEvents(timeline, { text: message.text, reasoning, calls, finishReason: "unknown" }));
        record(...verdictEvents(timeline, validatorOf(message), conversation.context()));
        for (const [place, call] of message.calls.entries()) {
          const result = results.get(call);
          if (!result) continue;
          reach(result);
          const returned = { callId: idAt(place), name: call.name, result: result.value ?? result.text };
          record(outcomeEvent({ ...returned, mocked: false }, validator.interpreter.isError(result)));
        }
      }
      conversation.add(message);
    }
    record(timeline.steps.at(-1)?.attempts.length === 0 ? ANSWERED : UNANSWERED);
    return { events, config, requests: [] };
  });
}

/** Where replies were offered different tools, the runs keep them all. */
function configOf(logged: KeptConversation, { config, whose }: Basis): RunRecord["config"] {
  const offered = new Set([logged, ...logged.messages].flatMap(({ tools }) => (tools ? [tools] : [])));
  const byName = new Map([...offered].flat().map((tool) => [tool.name, tool]));
  const { intents = [], rules, policy = {} } = config;
  const instructions = systemIn(logged.messages).slice(0, INSTRUCTIONS_LENGTH);
  return {
    tools: whose === "log" ? [...byName.values()] : config.tools,
    intents,
    rules,
    policy,
    instructions,
  };
}

/** A run is one or more messages of the user's in a row, and all that follows until the next. */
function runsIn(messages: readonly LoggedMessage[]): { said: UserMessage[]; following: LoggedMessage[] }[] {
  const runs: ReturnType<typeof runsIn> = [];
  for (const message of messages) {
    const run = runs.at(-1);
    if (message.role === "user") {
      if (run?.following.length === 0) run.said.push(message);
      else runs.push({ said: [message], following: [] });
    } else if (run && message.role !== "system") run.following.push(message);
    else if (message.role === "assistant") runs.push({ said: [], following: [message] });
  }
  return runs;
}

function shownParts({ text, attachments = [] }: UserMessage): string[] {
  return [text, ...attachments.map((kind) => `[${kind}]`)].filter(Boolean);
}
