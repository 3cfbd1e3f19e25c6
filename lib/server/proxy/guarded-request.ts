import { isUtf8 } from "node:buffer";
import { clip } from "../../base/text.ts";
import { systemIn } from "../../conversation/message.ts";
import { redactor } from "../../dialects/failure.ts";
import type { EventOf } from "../../events/schema.ts";
import { withoutCredentials } from "../../store/credentials.ts";
import { newId } from "../../store/ids.ts";
import { CONFIG_KEY } from "../../store/runs.ts";
import { ApiError, isApiError } from "../errors.ts";
import { parseJsonText } from "../request.ts";
import type { Services } from "../services.ts";
import type { AgentBody } from "./agent-body.ts";
import type { AgentReply } from "./agent-reply.ts";
import { catalogOf } from "./catalogs.ts";
import { passThrough } from "./pass-through.ts";
import { recallAll } from "./recall.ts";
import { type Relayed, relay } from "./relay.ts";
import type { Setup } from "./setups.ts";
import { connect, type Incoming } from "./upstream.ts";

const RUN_HEADER = "X-Toolgate-Run";

const UTF_8 = new TextDecoder();
const PROMPT_LENGTH = 200_000;
const INSTRUCTIONS_LENGTH = 100_000;

/** Answers an agent's request for a reply from the workspace's upstream, and records it as a run. */
export async function answerGuarded(
  services: Services,
  setup: Setup,
  incoming: Incoming,
  raw: AgentBody,
  reply: AgentReply,
): Promise<void> {
  const { recorder, settings } = services;
  const { workspace, proxy } = setup;
  let understood: Awaited<ReturnType<typeof understand>>;
  try {
    understood = await understand(services, setup, incoming, raw);
  } catch (error) {
    if (proxy.mode === "enforce") throw error;
    const connection = connect(proxy, incoming, settings);
    if (!connection.send) throw error;
    if (!isApiError(error)) console.error("A proxied request could not be read:", error);
    recorder.countUnreadable();
    return passThrough(connection, incoming, raw, reply, !isApiError(error) || error.code !== "invalid-json");
  }

  const { body, size, recorded, catalog, conversation } = understood;
  const upstream = connect(proxy, incoming, settings, body.model);
  const redactors = [upstream.redact, ...recorded.secrets.map(redactor)];
  const connection = {
    ...upstream,
    redact: (text: string) => redactors.reduce((rest, each) => each(rest), text),
  };
  const relayed: Relayed = Object.assign(understood, { proxy, dialect: incoming.dialect, raw, connection });

  const id = newId("run");
  const place = {
    id,
    workspaceId: workspace.id,
    conversationId: newId("conv"),
    previousId: null,
    rerunOf: null,
  };
  const recording = recorder.begin(
    { ...place, events: [startOf(relayed, workspace.policy)], snapshots: new Map() },
    size,
  );
  recording.keep(
    CONFIG_KEY,
    catalog.configText(systemIn(conversation.messages).slice(0, INSTRUCTIONS_LENGTH)),
  );
  if (recorder.find(id)) reply.response.setHeader(RUN_HEADER, id);
  await relay(services, relayed, recording, reply);
}

/** @throws {ApiError} for a request whose calls cannot be judged. */
async function understand(services: Services, setup: Setup, incoming: Incoming, { content }: AgentBody) {
  const { dialect } = incoming;
  const { workspace, proxy, endpoint } = setup;
  if (!Buffer.isBuffer(content)) throw content;
  if (!isUtf8(content))
    throw new ApiError("invalid-request", "The body is not valid UTF-8. Send it as UTF-8.");
  const text = UTF_8.decode(content);
  const body = parseJsonText(text, dialect.schema);

  const keptAs = dialect.continues?.(body);
  const recalled = keptAs ? await recallAll(services, setup, incoming, body, keptAs) : undefined;
  const own = dialect.historyOf(body);
  const history = recalled ? [...recalled.history, ...own] : own;
  const asked = dialect.read(body, history);
  if (proxy.mode === "enforce" && asked.whyUnenforceable)
    throw new ApiError(
      asked.continuesThread ? "thread-not-found" : "invalid-request",
      `In enforce mode, ${asked.whyUnenforceable}.`,
    );
  if (asked.whyUnreadable) throw new ApiError("invalid-request", asked.whyUnreadable);

  const embed =
    workspace.policy.intentMatcher === "meaning" ? services.embedders.at(endpoint, workspace.id) : undefined;
  const catalog = catalogOf(setup, asked, embed);
  return {
    body,
    size: content.length,
    recorded: withoutCredentials(text),
    history,
    recalled,
    wantsText: asked.wantsText,
    catalog,
    conversation: catalog.conversationOf(asked.messages),
  };
}

function startOf(
  { proxy: { mode }, connection, conversation }: Relayed,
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
