import { agentCatalog } from "../../agent/catalog.ts";
import type { LessonMaterial } from "../../contract/lessons.ts";
import type { RunSummary } from "../../contract/replies.ts";
import type { RunRecord } from "../../contract/run-file.ts";
import type { Message } from "../../conversation/message.ts";
import { withChecks } from "../../events/gate-states.ts";
import type { Model } from "../../events/model.ts";
import type { TimedEvent } from "../../events/schema.ts";
import { timelineOf } from "../../events/timeline.ts";
import { hasEnded } from "../../events/vocabulary.ts";
import { deriveChecks } from "../../reports/derive-checks.ts";
import { before, judgedMessagesOf } from "../../run/history.ts";
import { requestIn } from "../../store/requests.ts";
import { findWorkspace } from "../../store/workspaces.ts";
import { toolSchema } from "../../validator/schema.ts";
import { ApiError } from "../errors.ts";
import { askedIn } from "../runs/agent-side.ts";
import { pastOf } from "../runs/carry-on.ts";
import { eventsAndConfig, getRunSummary, messagesSentWith, snapshotsOf } from "../runs/read.ts";
import type { Services } from "../services.ts";

/** Stands for the model's server, which a run must name and a lesson must not. */
const HIDDEN_HOST = "hidden.invalid";

type Run = RunSummary & Omit<RunRecord, "requests">;

/** What a lesson keeps of a run: what is shown and what the gates read. It names no server, and no tool in it can run. */
export async function materialOf(services: Services, id: string): Promise<LessonMaterial> {
  const run = { ...(await getRunSummary(services, id)), ...(await eventsAndConfig(services, id)) };
  if (!hasEnded(run.status))
    throw new ApiError("conversation-busy", "This run has not ended. Wait for it, or stop it.");
  const { config, events, model } = run;
  const { intents, rules = [], policy } = config;
  const { tools, ...agent } = await toolsOf(services, run);
  return {
    workspace: { tools: tools.map((tool) => toolSchema.parse(tool)), intents, rules, policy },
    recording: {
      events: withChecks(events, deriveChecks(events, config.tools)).flatMap((event) => kept(event, model)),
      messages: (await messagesBefore(services, run)).map(withoutProviderData),
      ...agent,
    },
  };
}

/** An agent's own tools are judged under the settings of their namesakes in the workspace, schemas included. */
async function toolsOf(services: Services, { id, workspaceId, model, proxy, config }: Run) {
  if (!proxy && !(model.provider === "manual" && model.transcript?.hasOwnTools))
    return { tools: config.tools };
  const request = await requestIn(snapshotsOf(services, id), 1);
  const offered = config.tools.map(({ name, description, parameters }, at) => ({
    name: request?.tools[at]?.name ?? name,
    description,
    parameters,
  }));
  const saved = (await findWorkspace(services.db, workspaceId))?.tools ?? [];
  const schemas = new Map(saved.map(({ name, parameters }) => [name, parameters]));
  // A proxied run has kept its tools with those settings, and a transcript without them.
  const merged = proxy ? config.tools : agentCatalog({ tools: saved }, offered).config.tools;
  return {
    tools: merged.map((tool) => ({ ...tool, parameters: schemas.get(tool.name) ?? tool.parameters })),
    offered,
    callable: request && askedIn(request).callable,
  };
}

async function messagesBefore(services: Services, run: Run): Promise<Message[]> {
  const sent = await messagesSentWith(services, run);
  // Of a run file's request only the earlier turns are wanted: its prompt may hold more than the gates read.
  const spoken = sent.filter(({ role }) => role !== "system");
  if (run.proxy && sent.length > 0) return sent;
  const timelines = [...(await pastOf(services.db, run)), before(timelineOf(run.events), 0)];
  return [
    { role: "system", text: run.config.instructions },
    ...spoken.slice(0, -1),
    ...judgedMessagesOf(timelines),
  ];
}

function withoutProviderData(message: Message): Message {
  if (message.role !== "assistant") return message;
  const calls = message.calls.map(({ id, name, arguments: text }) => ({ id, name, arguments: text }));
  return { role: "assistant", text: message.text, calls };
}

function kept(event: TimedEvent, model: Model): TimedEvent[] {
  const address = "baseUrl" in model && model.baseUrl ? new URL(model.baseUrl) : undefined;
  const hidden = (text: string): string =>
    address ? text.replaceAll(address.href, HIDDEN_HOST).replaceAll(address.hostname, HIDDEN_HOST) : text;
  switch (event.type) {
    case "text-delta":
    case "reasoning-delta":
    case "model-retried":
      return [];
    case "run-started":
      return [{ ...event, model: { ...model, ...(address && { baseUrl: `https://${HIDDEN_HOST}` }) } }];
    case "model-failed":
      return [{ ...event, error: { ...event.error, message: hidden(event.error.message) } }];
    case "run-ended":
      return [{ ...event, message: event.message && hidden(event.message) }];
    default:
      return [event];
  }
}
