import { createRequire } from "node:module";
import {
  Agent,
  OpenAIProvider,
  Runner,
  setTraceProcessors,
  setTracingDisabled,
  tool,
  toolNamespace,
  toolSearchTool,
  webSearchTool,
} from "@openai/agents";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { useApp } from "../../testing/app.ts";
import { describeLoops } from "./testing/loops.ts";
import {
  DONE,
  ERRAND,
  FIND,
  INVENTED,
  KEY,
  MISNAMED,
  openShop,
  PROMPT,
  REFUND,
  SYSTEM,
} from "./testing/shop.ts";

useApp();
setTracingDisabled(true);
setTraceProcessors([]);

/** The SDK has an `openai` package of its own. */
const sdk = createRequire(import.meta.url).resolve("@openai/agents-openai");
const { default: OpenAI } = await import(createRequire(sdk).resolve("openai").replace(/js$/, "mjs"));

const toolsOf = (tools, more) =>
  tools.map(({ run, parameters, ...rest }) =>
    tool({
      ...rest,
      ...more,
      parameters: z.object(z.fromJSONSchema(parameters).shape),
      execute: (args) => run(args),
    }),
  );

/** The ways to carry a conversation on. Each gives the next run's input and options, after a result or before the first. */
const HISTORIES = {
  "its defaults": (content, last) => [[...(last?.history ?? []), { role: "user", content }]],
  previousResponseId: (content, last) => [content, { previousResponseId: last?.lastResponseId }],
  conversationId: (content, _, conversationId) => [content, { conversationId }],
};

async function talkTo(agent, streamed, history = "its defaults") {
  // The default provider would keep the first base URL that it saw.
  const runner = new Runner({ modelProvider: new OpenAIProvider({ apiKey: KEY }) });
  const conversation =
    history === "conversationId" && (await new OpenAI({ apiKey: KEY }).conversations.create());
  let last = null;
  return async (content) => {
    const [input, options] = HISTORIES[history](content, last, conversation.id);
    const result = await runner.run(last?.lastAgent ?? agent, input, { ...options, stream: streamed });
    if (streamed) await Promise.all([result.toStream().pipeTo(new WritableStream()), result.completed]);
    last = result;
    return result.finalOutput;
  };
}

const clerk = (tools, more) => new Agent({ name: "Clerk", instructions: SYSTEM, tools, ...more });

describeLoops("An agent with its defaults", {
  kind: "openai",
  start: ({ tools, streamed }) => talkTo(clerk(toolsOf(tools)), streamed),
  errors: OpenAI,
});

describe.each([false, true])("streamed: %s", (streamed) => {
  const HANDOFF = { name: "transfer_to_Refunds" };

  function team([find, ...others]) {
    const refunds = new Agent({
      name: "Refunds",
      instructions: "You refund orders.",
      tools: toolsOf(others),
    });
    return clerk(toolsOf([find]), { handoffs: [refunds] });
  }

  it.each(Object.keys(HISTORIES))("stays one conversation over a handoff, with %s", async (history) => {
    const { tools, ran, finished, expectInsights } = await openShop("openai", [
      ...ERRAND.slice(0, 2),
      // The first agent has no such tool.
      { hears: /"total":30/, reasoning: "Refund it.", calls: [REFUND] },
      { hears: /does not exist/, reasoning: "Hand it on.", calls: [HANDOFF] },
      { ...ERRAND[2], hears: /Refunds/ },
      ...ERRAND.slice(3),
    ]);
    const say = await talkTo(team(tools), streamed, history);
    expect([(await finished(say(PROMPT))).answer, ran]).toEqual([DONE, [FIND, REFUND]]);
    await expectInsights({ conversations: 1, calls: 6, failed: 0, rejected: 3 });
  });

  it("stays one conversation over a handoff in observe mode", async () => {
    const replies = [
      { calls: [FIND] },
      { calls: [HANDOFF] },
      { calls: [INVENTED] },
      { calls: [REFUND] },
      ERRAND[4],
    ];
    const { tools, finished, expectInsights } = await openShop("openai", replies, { mode: "observe" });
    await finished((await talkTo(team(tools), streamed))(PROMPT));
    await expectInsights({ conversations: 1, calls: 4, rejected: 1, caught: 1 });
  });

  it("guards deferred tools, in a namespace or in none, beside a hosted search", async () => {
    const { tools, ran, finished } = await openShop("openai", [
      { reasoning: "Load it.", loads: ["orders"], calls: [{ ...MISNAMED, namespace: "orders" }] },
      { hears: /does not exist/, reasoning: "Again.", calls: [{ ...FIND, namespace: "orders" }] },
      {
        hears: /"total":30/,
        reasoning: "Ask around.",
        search: "refund law",
        loads: [REFUND.name],
        calls: [{ ...REFUND, namespace: REFUND.name }],
      },
      ERRAND[4],
    ]);
    const [find, read, refund] = toolsOf(tools, { deferLoading: true });
    const orders = toolNamespace({ name: "orders", description: "The shop's orders", tools: [find, read] });
    const say = await talkTo(clerk([...orders, refund, toolSearchTool(), webSearchTool()]), streamed);
    expect([(await finished(say(PROMPT))).answer, ran]).toEqual([DONE, [FIND, REFUND]]);
  });
});
