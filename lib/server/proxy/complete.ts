import { clip } from "../../base/text.ts";
import { readMessages } from "../../conversation/follow.ts";
import { systemIn } from "../../conversation/message.ts";
import { toolsOf, whyUnenforceable } from "../../dialects/chat/request.ts";
import type { CompletionRequest } from "../../dialects/chat/schema.ts";
import type { EventOf } from "../../events/schema.ts";
import { timelineOf } from "../../events/timeline.ts";
import { type AgentCatalog, agentCatalog } from "../../guard/catalog.ts";
import { Journal } from "../../guard/journal.ts";
import { newId } from "../../store/ids.ts";
import { readProxy } from "../../store/proxies.ts";
import { insertRun } from "../../store/runs.ts";
import { keepRequest } from "../../store/snapshots.ts";
import { type Config, ConfigError } from "../../validator/index.ts";
import { ApiError } from "../errors.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { type AgentRequest, relay } from "./relay.ts";
import { accepted, relayed, replyTo } from "./replies.ts";
import { connect } from "./upstream.ts";

const RUN_HEADER = "X-Toolgate-Run";

const PROMPT_LENGTH = 200_000;
const INSTRUCTIONS_LENGTH = 100_000;

/** Answers an agent's request from the workspace's upstream, and keeps it as a run. */
export async function proxyCompletion(
  services: Services,
  workspaceId: string,
  given: CompletionRequest,
  request: Request,
): Promise<Response> {
  const workspace = await getWorkspace(services, workspaceId);
  const proxy = await readProxy(services.db, workspaceId);
  const obstacle = proxy.mode === "enforce" && whyUnenforceable(given);
  if (obstacle) throw new ApiError("invalid-request", `In enforce mode, ${obstacle}.`);
  const replacement = proxy.upstream && "id" in proxy.upstream && proxy.upstream.id;
  const catalog = catalogOf(workspace, given);
  const incoming: AgentRequest = {
    mode: proxy.mode,
    body: replacement ? { ...given, model: replacement } : given,
    connection: connect(proxy, given.model, request.headers, services.settings),
    catalog,
    conversation: catalog.conversationOf(readMessages(given.messages)),
  };
  const start = startOf(incoming, workspace.policy);
  const id = await insertRun(services.db, {
    workspaceId,
    conversationId: newId("conv"),
    previousId: null,
    rerunOf: null,
    config: {
      tools: incoming.catalog.config.tools,
      intents: workspace.intents,
      policy: workspace.policy,
      instructions: systemIn(incoming.conversation.messages).slice(0, INSTRUCTIONS_LENGTH),
      files: {},
      mcpServers: [],
    },
    start,
    lease: services.keeper.lease(),
  });
  if (!id) throw new Error("A new conversation already had a run");

  const response = await new Promise<Response>((respond) => {
    services.keeper.hold(id, (stopped, write) =>
      relay(incoming, {
        respond,
        stopped,
        request,
        journal: new Journal(timelineOf([start]), write),
        keep: (step, sent) => keepRequest(services.db, id, step, sent),
      }),
    );
  });
  response.headers.set(RUN_HEADER, id);
  return response;
}

function catalogOf(workspace: Config, body: CompletionRequest): AgentCatalog {
  try {
    return agentCatalog(workspace, toolsOf(body));
  } catch (error) {
    throw error instanceof ConfigError ? new ApiError("invalid-request", error.message) : error;
  }
}

function startOf(
  { mode, connection, conversation }: AgentRequest,
  policy: EventOf<"run-started">["policy"],
): EventOf<"run-started"> {
  const { objective = "", succeeded } = conversation.context();
  const roles = conversation.messages.map(({ role }) => role);
  const request =
    roles.slice(roles.lastIndexOf("user") + 1).filter((role) => role === "assistant").length + 1;
  return {
    type: "run-started",
    prompt: clip(objective.trim() || "(The user's message has no text.)", PROMPT_LENGTH),
    mode: "chat",
    model: connection.model,
    policy,
    proxy: { mode, request },
    succeeded: [...new Set(succeeded)],
    at: Date.now(),
  };
}

export async function proxyModels(
  services: Services,
  workspaceId: string,
  { headers, signal }: Request,
): Promise<Response> {
  await getWorkspace(services, workspaceId);
  const { listModels, redact } = connect(
    await readProxy(services.db, workspaceId),
    undefined,
    headers,
    services.settings,
  );
  try {
    const response = await accepted(await listModels(signal), redact);
    return relayed(response, response.body);
  } catch (error) {
    return replyTo(error, redact);
  }
}
