import { isUtf8 } from "node:buffer";
import { ApiError, isApiError } from "../errors.ts";
import { parseJsonText } from "../request.ts";
import type { Services } from "../services.ts";
import type { AgentBody } from "./agent-body.ts";
import type { AgentReply } from "./agent-reply.ts";
import { catalogOf } from "./catalogs.ts";
import { passThrough } from "./pass-through.ts";
import { recallAll } from "./recall.ts";
import { relay, type Understood } from "./relay.ts";
import type { ProxySetup } from "./setups.ts";
import { connect, type Incoming } from "./upstream.ts";

const UTF_8 = new TextDecoder();

/** Answers an agent's request for a reply from the workspace's upstream, and records it as a run. */
export async function answerGuarded(
  services: Services,
  setup: ProxySetup,
  incoming: Incoming,
  raw: AgentBody,
  reply: AgentReply,
): Promise<void> {
  const { recorder, settings } = services;
  const { proxy } = setup;
  let understood: Understood;
  try {
    understood = await understand(services, setup, incoming, raw);
  } catch (error) {
    if (proxy.mode === "enforce") throw error;
    const connection = connect(proxy, incoming, settings);
    if (!connection.send) throw error;
    if (!isApiError(error)) console.error("A proxied request could not be read:", error);
    recorder.countUnreadable();
    const editsModel = !isApiError(error) || error.code !== "invalid-json";
    return passThrough(connection, incoming, raw, reply, { editsModel });
  }

  await relay(services, understood, connect(proxy, incoming, settings, understood.body.model), reply);
}

/** @throws {ApiError} for a request whose calls cannot be judged. */
async function understand(
  services: Services,
  setup: ProxySetup,
  incoming: Incoming,
  raw: AgentBody,
): Promise<Understood> {
  const { content } = raw;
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
  return {
    setup,
    dialect,
    raw,
    text,
    body,
    history,
    recalled,
    asked,
    catalog: catalogOf(setup, asked, embed),
  };
}
