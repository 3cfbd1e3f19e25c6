import { stringifyExact } from "../../base/json/exact.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import { systemIn } from "../../conversation/message.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import type { Judge } from "../../insights/judge.ts";
import { casesFromEvents } from "../../tuning/cases/from-run.ts";
import type { Embed } from "../../validator/index.ts";
import type { Case } from "../../workspace/cases.ts";
import { judgeTranscript } from "../runs/import-transcript.ts";
import { type Bodies, conversationsIn, judgeFor } from "./jobs.ts";

// The jobs for which a stored conversation has to be made into runs.

const INSTRUCTIONS_LENGTH = 100_000;

async function runsOf(logged: KeptConversation, judge: Judge): Promise<RunRecord[]> {
  const { messages, at, outOfSight } = logged;
  await judge.prepare([logged]);
  const { config, validator, conversationOf, whose } = judge.basisOf(logged);
  const conversation = conversationOf([]);
  if (outOfSight) conversation.loseSight(outOfSight);
  const offered = [logged, ...messages].flatMap(({ tools }) => (tools ? [tools] : []));
  const tools =
    whose === "log"
      ? [...new Map([...new Set(offered)].flat().map((tool) => [tool.name, tool])).values()]
      : config.tools;
  const { intents = [], rules, policy = {} } = config;
  const model = (logged.model ?? messages.find((message) => message.model)?.model)?.slice(0, 300);
  return judgeTranscript(
    messages,
    { provider: "manual", transcript: { model, hasOwnTools: whose !== "workspace" } },
    {
      config: {
        tools,
        intents,
        rules,
        policy,
        instructions: systemIn(messages).slice(0, INSTRUCTIONS_LENGTH),
      },
      validator,
      conversation,
      validatorOf: (reply) => (reply.tools ? judge.basisOf(logged, reply.tools).validator : validator),
      at,
    },
  );
}

/** The runs of the first conversation, as JSON text. */
export async function bodyAsRuns(
  workspace: string,
  embed: Embed | undefined,
  bodies: Bodies,
): Promise<string> {
  const [conversation] = conversationsIn(bodies);
  return stringifyExact(conversation ? await runsOf(conversation, judgeFor(workspace, embed)) : []);
}

/** The wrong names and invented values among the calls at these places of each conversation, as JSON text. */
export async function missesInBodies(
  workspace: string,
  embed: Embed | undefined,
  bodies: Bodies,
  positions: number[][],
): Promise<string> {
  const judge = judgeFor(workspace, embed);
  const cases: Case[] = [];
  for (const [at, conversation] of conversationsIn(bodies).entries()) {
    const byCall = (await runsOf(conversation, judge)).flatMap(({ events }) => casesFromEvents("", events));
    for (const position of positions[at] ?? []) {
      const source = conversation.recorded?.[position]?.runId;
      for (const each of byCall[position] ?? [])
        cases.push({ ...each, origin: source ? "run" : "file", source });
    }
  }
  return stringifyExact(cases);
}
