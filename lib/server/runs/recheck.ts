import { agentCatalog, ownCatalog } from "../../agent/catalog.ts";
import type { Judgement, RunReply } from "../../contract/replies.ts";
import { readMessages } from "../../conversation/follow.ts";
import { callableIn } from "../../dialects/chat/request.ts";
import { isTranscript } from "../../events/origin.ts";
import { type Timeline, timelineOf } from "../../events/timeline.ts";
import { judge } from "../../guard/judge.ts";
import { toolboxFor } from "../../guard/toolbox.ts";
import { before, contextAfter } from "../../run/history.ts";
import { readRequest } from "../../store/requests.ts";
import type { Call } from "../../validator/index.ts";
import type { Workspace } from "../../workspace/schema.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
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
  if (run.proxy) return recheckProxied(services, run, timeline, workspace, call);

  const { tools, instructions } = await configOf(services.db, id);
  const { validator } =
    run.model.provider === "manual" && run.model.transcript?.hasOwnTools
      ? ownCatalog(workspace, tools).toolbox
      : toolboxFor(workspace, run.model.provider);
  const context = contextAfter(
    [...(await pastOf(services.db, run)), before(timeline, index)],
    validator,
    instructions,
  );
  // Several messages of a transcript may share one run, which keeps only the intent that the earlier ones left.
  const isJoined = isTranscript(run.model) && timeline.start?.objective !== undefined;
  return judge(
    validator,
    call,
    isJoined ? { ...context, previousIntent: timeline.intent?.intent ?? undefined } : context,
  );
}

/** An agent behind the proxy brings its own tools, and its conversation is in its request. */
async function recheckProxied(
  { db }: Services,
  { id }: RunReply,
  { start, intent }: Timeline,
  workspace: Workspace,
  call: Call,
): Promise<Judgement> {
  const request = await readRequest(db, id, 1);
  const stored = (await configOf(db, id)).tools;
  const named = stored.map((tool, index) => ({ ...tool, name: request?.tools[index]?.name ?? tool.name }));
  const { toolbox, conversationOf } = agentCatalog(workspace, named, callableIn(request?.http?.body ?? {}));
  const messages = request?.http?.body.messages ?? request?.messages;
  // A run file that would have been too large has no requests.
  const context = Array.isArray(messages)
    ? conversationOf(readMessages(messages)).context()
    : { objective: start?.prompt, previousIntent: intent?.intent ?? undefined, succeeded: start?.succeeded };
  return judge(toolbox.validator, call, context);
}
