import { expect, onTestFinished, vi } from "vitest";
import { TOOLS } from "../../../../logs/spans/testing/shop.ts";
import { demand } from "../../../../models/testing/dialect.ts";
import { startProvider } from "../../../../models/testing/provider-server.ts";
import { ok, proxyOrigin } from "../../../testing/app.ts";
import { newWorkspace } from "../../../testing/runs.ts";
import { expectEventOrder } from "./event-order.ts";

export { PROMPT, SYSTEM } from "../../../../logs/spans/testing/shop.ts";

export const KEY = "sk-agent-secret";

export const FIND = { name: "find_orders", arguments: { email: "ana@shop.test" } };
export const READ = { name: "read_policy", arguments: { topic: "refunds" } };
export const REFUND = { name: "refund_order", arguments: { order_id: "ORD-48213" } };
export const MISNAMED = { ...FIND, name: "find_ordrs" };
export const INVENTED = { ...REFUND, arguments: { order_id: "ORD-48231" } };
export const DONE = "It is refunded.";

/** A model corrects a wrong name and an invented id, but only once it has been told of each. */
export const ERRAND = [
  { reasoning: "Find it first.", text: "Let me look.", calls: [MISNAMED] },
  { hears: /does not exist.*find_orders/s, reasoning: "Another name.", calls: [FIND] },
  { hears: /"total":30/, reasoning: "Now refund it.", calls: [INVENTED] },
  { hears: /ORD-48231.*ORD-48213/s, reasoning: "Another id.", calls: [REFUND] },
  { hears: /"refunded":30/, reasoning: "That worked.", text: DONE },
];

/** Gives these replies in turn. One with `hears` needs that in what the model was told after it last spoke. */
function reacting(replies) {
  const left = [...replies];
  return ({ heard }) => {
    const { hears, ...reply } = left.shift() ?? {};
    const spoke = heard.findLastIndex(({ type }) => type === "assistant" || type === "call");
    const told = heard
      .slice(spoke + 1)
      .map(({ text }) => text)
      .join("\n");
    demand(Object.keys(reply).length > 0, `The model has no more replies, and was told: ${told}`);
    demand(!hears || hears.test(told), `The model waited for ${hears}, and was told: ${told}`);
    return reply;
  };
}

/** The bodies of the replies that any client gets from now on. No request may go elsewhere. */
function watchReplies(origin: string) {
  const bodies = [];
  const { fetch } = globalThis;
  vi.stubGlobal("fetch", async (url, init) => {
    expect(new URL(url).origin).toBe(origin);
    const response = await fetch(url, init);
    bodies.push(
      response
        .clone()
        .text()
        .catch(() => ""),
    );
    return response;
  });
  onTestFinished(vi.unstubAllGlobals);
  return () => Promise.all(bodies);
}

/** A proxy in front of a model with these replies. Every client finds it by its own variable for the base URL. */
export async function openShop(kind, replies, { mode = "enforce", workspace = {} } = {}) {
  const upstream = await startProvider(kind, reacting(replies), { apiKey: KEY });
  onTestFinished(upstream.close);
  const path = `/api/workspaces/${await newWorkspace({ tools: [], ...workspace })}`;
  await ok("PATCH", `${path}/proxy`, {
    mode,
    upstream: { provider: upstream.model.provider, baseUrl: upstream.baseUrl },
  });
  const origin = await proxyOrigin();
  vi.stubEnv("OPENAI_BASE_URL", `${origin}${path}/v1`);
  vi.stubEnv("ANTHROPIC_BASE_URL", origin + path);
  const received = watchReplies(origin);
  const ran = [];
  const tools = Object.entries(TOOLS).map(([name, tool]) => ({
    ...tool,
    name,
    async run(args) {
      ran.push({ name, arguments: args });
      return JSON.stringify(tool.run(args));
    },
  }));

  return {
    upstream,
    path,
    tools,
    /** The calls that the agent has run. */
    ran,
    /** Waits for the agent, checks that all went by the rules, and gives its answer with all that it was sent. */
    async finished(loop) {
      const answer = await loop.finally(() => expect(upstream.refusals).toEqual([]));
      expect(upstream.requests).toHaveLength(replies.length);
      const bodies = await received();
      bodies.forEach(expectEventOrder);
      return { answer, wire: bodies.join("\n") };
    },
    expectInsights: (counts) =>
      vi.waitFor(async () => expect(await ok("GET", `${path}/insights`)).toMatchObject(counts), {
        timeout: 10_000,
        interval: 25,
      }),
  };
}

/** A tool's answer in a loop written by hand. */
export const resultOf = (tools, name, args) =>
  (tools.find((tool) => tool.name === name)?.run(args) ?? Promise.reject(new Error("No such tool"))).catch(
    String,
  );
