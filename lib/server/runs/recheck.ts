import { agentCatalog, ownCatalog } from "../../agent/catalog.ts";
import { isSame } from "../../base/json/value.ts";
import type { Judgement, RunReply } from "../../contract/replies.ts";
import { isTranscript } from "../../events/origin.ts";
import { type Timeline, timelineOf } from "../../events/timeline.ts";
import { asRecorded, prepareIfNeeded } from "../../guard/intent.ts";
import { judge } from "../../guard/judge.ts";
import { toolboxFor } from "../../guard/toolbox.ts";
import { before, contextAfter } from "../../run/history.ts";
import { readRequest } from "../../store/requests.ts";
import type { Call, Context, Embed, Validator } from "../../validator/index.ts";
import { closestRule } from "../../validator/intents/scores.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import type { RunConfig, Workspace } from "../../workspace/schema.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { askedIn } from "./agent-side.ts";
import { configOf, pastOf } from "./carry-on.ts";
import { getRun } from "./read.ts";

/** Judges a call as if it came in a step of a past run, under the run's workspace as it is now. */
export async function recheckCall(
  services: Services,
  id: string,
  step: string,
  call: Call,
): Promise<Judgement> {
  const run = await getRun(services, id);
  const timeline = timelineOf(run.events);
  const index = timeline.steps.findIndex(({ number }) => number === Number(step));
  if (index < 0) notFound("step", step);
  const workspace = await getWorkspace(services, run.workspaceId);
  const config = await configOf(services.db, id);
  const embed = await services.embedders.under(workspace.policy, workspace.id);
  const past = { run, timeline, config, workspace, embed };
  const { validator, contextOf } = await (run.proxy
    ? proxiedScene(services, past)
    : sceneOf(services, past, index));

  const recorded = stillRecorded(past, contextOf());
  if (!recorded) await prepareIfNeeded(validator, contextOf());
  return judge(validator, call, { ...contextOf(), ...recorded });
}

type Past = {
  run: RunReply;
  timeline: Timeline;
  config: RunConfig;
  workspace: Workspace;
  embed: Embed | undefined;
};

/** The context is made anew once the messages in it are prepared. */
type Scene = { validator: Validator; contextOf(): Context };

async function sceneOf(
  { db }: Services,
  { run, timeline, config, workspace, embed }: Past,
  index: number,
): Promise<Scene> {
  const { validator } =
    run.model.provider === "manual" && run.model.transcript?.hasOwnTools
      ? ownCatalog(workspace, config.tools, embed).toolbox
      : toolboxFor(workspace, run.model.provider, embed);
  const timelines = [...(await pastOf(db, run)), before(timeline, index)];
  // Several messages of a transcript may share one run, which keeps only the intent that the earlier ones left.
  const isJoined = isTranscript(run.model) && timeline.start?.objective !== undefined;
  const joined = isJoined && { previousIntent: timeline.intent?.intent ?? undefined };
  return {
    validator,
    contextOf: () => ({ ...contextAfter(timelines, validator, config.instructions), ...joined }),
  };
}

/** An agent behind the proxy brings its own tools, and its conversation is in its request. */
async function proxiedScene(
  { db }: Services,
  { run, timeline, config, workspace, embed }: Past,
): Promise<Scene> {
  const { start, intent } = timeline;
  const request = await readRequest(db, run.id, 1);
  const named = config.tools.map((tool, index) => ({
    ...tool,
    name: request?.tools[index]?.name ?? tool.name,
  }));
  // A run file that would have been too large has no requests.
  const asked = request && askedIn(request);
  const { toolbox, conversationOf } = agentCatalog(workspace, named, asked?.callable, embed);
  const conversation = asked && conversationOf(asked.messages);
  const known = {
    objective: start?.prompt,
    previousIntent: intent?.intent ?? undefined,
    succeeded: start?.succeeded,
  };
  return { validator: toolbox.validator, contextOf: () => conversation?.context() ?? known };
}

/** The intent that follows from a run's own scores, where they still hold, so that no model is needed. */
function stillRecorded(
  { timeline: { intent }, config, workspace }: Past,
  context: Context,
): Context | undefined {
  const { intentMatcher, exampleThreshold } = resolvePolicy(workspace.policy);
  const matched = ({ intents }: RunConfig) =>
    intents.map(({ name, patterns, examples }) => [name, patterns, examples]);
  const { match, problem } = intent ?? {};
  if (intentMatcher !== "meaning" || match?.matcher !== "meaning" || problem) return undefined;
  if (!isSame(matched(config), matched(workspace))) return undefined;
  if (match.pattern !== undefined || match.threshold === exampleThreshold) return asRecorded(intent);
  const closest = closestRule(match.scores, exampleThreshold) ?? context.previousIntent;
  // A follow-up may fall back on an earlier message, whose scores are not here.
  return closest === undefined && context.previousIntentProblem
    ? undefined
    : { recordedIntent: closest ?? null };
}
