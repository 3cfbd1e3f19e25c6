import { isUtf8 } from "node:buffer";
import { type AgentCatalog, agentCatalog } from "../../agent/catalog.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import { clip } from "../../base/text.ts";
import { readMessages } from "../../conversation/follow.ts";
import { systemIn } from "../../conversation/message.ts";
import { callableIn, toolsOf, whyUnenforceable } from "../../dialects/chat/request.ts";
import { type CompletionRequest, completionRequestSchema } from "../../dialects/chat/schema.ts";
import { type Redact, redactor } from "../../dialects/failure.ts";
import type { EventOf } from "../../events/schema.ts";
import { withoutCredentials } from "../../store/credentials.ts";
import { newId } from "../../store/ids.ts";
import { CONFIG_KEY } from "../../store/runs.ts";
import { type Config, ConfigError, type Embed } from "../../validator/index.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import { ApiError, isApiError } from "../errors.ts";
import { parseJson } from "../request.ts";
import type { Services } from "../services.ts";
import { type AgentBody, readAgentBody } from "./agent-body.ts";
import { type AgentRequest, relay } from "./relay.ts";
import { accepted, relayed, replyTo } from "./replies.ts";
import type { Setup } from "./setups.ts";
import { connect } from "./upstream.ts";

const RUN_HEADER = "X-Toolgate-Run";

const PROMPT_LENGTH = 200_000;
const INSTRUCTIONS_LENGTH = 100_000;

/** Answers an agent's request from the workspace's upstream, and records it as a run. */
export async function proxyCompletion(
  services: Services,
  workspaceId: string,
  request: Request,
): Promise<Response> {
  const { setups, recorder, embedders, settings } = services;
  const [setup, raw] = await Promise.all([setups.get(workspaceId), readAgentBody(request)]);
  const { workspace, proxy, endpoint } = setup;
  const embed =
    workspace.policy.intentMatcher === "meaning" ? embedders.at(endpoint, workspaceId) : undefined;
  let understood: ReturnType<typeof understand>;
  try {
    understood = understand(raw, setup, embed);
  } catch (error) {
    if (proxy.mode === "enforce") throw error;
    const { post, modelId, redact } = connect(proxy, undefined, request.headers, settings);
    if (!post) throw error;
    if (!isApiError(error)) console.error("A proxied request could not be read:", error);
    recorder.countUnreadable();
    const isJson = !isApiError(error) || error.code !== "invalid-json";
    return passThrough(() => post(raw.outgoing(isJson ? { model: modelId } : {}), request.signal), redact);
  }

  const upstream = connect(proxy, understood.body.model, request.headers, settings);
  const redactors = [upstream.redact, ...understood.secrets.map(redactor)];
  const connection = {
    ...upstream,
    redact: (text: string) => redactors.reduce((rest, each) => each(rest), text),
  };
  const incoming: AgentRequest = {
    ...understood,
    mode: proxy.mode,
    approvalWaitSeconds: proxy.approvalWaitSeconds,
    raw,
    connection,
    signal: request.signal,
  };
  const config: RunConfig = {
    tools: incoming.catalog.config.tools,
    intents: workspace.intents,
    rules: workspace.rules,
    policy: workspace.policy,
    instructions: systemIn(incoming.conversation.messages).slice(0, INSTRUCTIONS_LENGTH),
    files: {},
    mcpServers: [],
  };
  const id = newId("run");
  const place = { id, workspaceId, conversationId: newId("conv"), previousId: null, rerunOf: null };
  const recording = recorder.begin(
    { ...place, events: [startOf(incoming, workspace.policy)], snapshots: new Map() },
    understood.size,
  );
  recording.keep(CONFIG_KEY, stringifyExact(config));
  const isRecorded = recorder.find(id) !== undefined;

  const response = await new Promise<Response>((respond, fail) =>
    relay(services, incoming, recording, respond).catch(fail),
  );
  if (isRecorded) response.headers.set(RUN_HEADER, id);
  return response;
}

/** @throws {ApiError} for a request whose calls cannot be judged. */
function understand({ content }: AgentBody, { workspace, proxy }: Setup, embed: Embed | undefined) {
  if (!Buffer.isBuffer(content)) throw content;
  if (!isUtf8(content))
    throw new ApiError("invalid-request", "The body is not valid UTF-8. Send it as UTF-8.");
  const body = parseJson(content, completionRequestSchema);
  const obstacle = proxy.mode === "enforce" && whyUnenforceable(body);
  if (obstacle) throw new ApiError("invalid-request", `In enforce mode, ${obstacle}.`);
  const catalog = catalogOf(workspace, body, embed);
  return {
    body,
    size: content.length,
    secrets: withoutCredentials(content.toString()).secrets,
    catalog,
    conversation: catalog.conversationOf(readMessages(body.messages)),
  };
}

function catalogOf(workspace: Config, body: CompletionRequest, embed: Embed | undefined): AgentCatalog {
  try {
    return agentCatalog(workspace, toolsOf(body), callableIn(body), embed);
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
  { setups, settings }: Services,
  workspaceId: string,
  { headers, signal }: Request,
): Promise<Response> {
  const { listModels, redact } = connect((await setups.get(workspaceId)).proxy, undefined, headers, settings);
  return passThrough(() => listModels(signal), redact);
}

/** The upstream's reply, neither read nor recorded. */
async function passThrough(ask: () => Promise<Response>, redact: Redact): Promise<Response> {
  try {
    const response = await accepted(await ask(), redact);
    return relayed(response, response.body);
  } catch (error) {
    return replyTo(error, redact);
  }
}
