import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { createJudge } from "../../insights/judge.ts";
import { readAll } from "../testing/logs.ts";
import { MessageLists } from "./message-lists.ts";
import {
  answer,
  CHAT,
  calling,
  chat,
  DEFINITIONS,
  ERRAND,
  errand,
  exportOf,
  hex,
  inParts,
  loop,
  outline,
  readLines,
  record,
  START,
  said,
  span,
  toolSpan,
  user,
  withMessageEvents,
} from "./testing/spans.ts";

const json = JSON.stringify;

/** `{ a: [{ b: 1 }] }` as `{ "a.0.b": 1 }`. */
const spelt = (value, name) =>
  typeof value === "object"
    ? Object.assign(
        {},
        ...Object.entries(value).map(([key, each]) => spelt(each, name ? `${name}.${key}` : key)),
      )
    : { [name]: value };

const inOpenInference = ({ tool_calls, ...message }) => ({
  message: { ...message, tool_calls: tool_calls?.map((tool_call) => ({ tool_call })) },
});
const openInference = (request, reply) => ({
  "openinference.span.kind": "LLM",
  "llm.model_name": "small",
  "llm.tools": DEFINITIONS.map((each) => ({
    tool: { json_schema: json({ type: "function", function: each }) },
  })),
  "llm.input_messages": request.map(inOpenInference),
  "llm.output_messages": [inOpenInference(reply)],
});

const inOpenLlmetry = ({ tool_calls, ...message }) => ({
  ...message,
  tool_calls: tool_calls?.map(({ id, function: call }) => ({ id, ...call })),
});
const openLlmetry = (request, reply) => ({
  "llm.request.type": "chat",
  "gen_ai.request.model": "small",
  "llm.request.functions": DEFINITIONS.map(({ name, parameters }) => ({
    name,
    parameters: json(parameters),
  })),
  "gen_ai.prompt": request.map(inOpenLlmetry),
  "gen_ai.completion": [inOpenLlmetry(reply)],
});

const structured = (request, reply) => ({
  ...CHAT,
  "gen_ai.input.messages": request.map(inParts),
  "gen_ai.output.messages": [inParts(reply)],
});

const flat = ({ trace, id, at }) => ({
  context: { trace_id: `0x${hex(trace, 32)}`, span_id: `0x${hex(id)}` },
  start_time: new Date(START + at).toISOString(),
  end_time: new Date(START + at + 1).toISOString(),
});

const WITH_DEFINITIONS = {
  "GenAI attributes as JSON text": chat,
  "GenAI attributes as data": (place, ...both) =>
    span({ ...place, attributes: { ...structured(...both), "gen_ai.tool.definitions": DEFINITIONS } }),
  OpenInference: (place, ...both) => span({ ...place, attributes: spelt(openInference(...both)) }),
  "OpenLLMetry's numbered attributes": (place, ...both) =>
    span({ ...place, attributes: spelt(openLlmetry(...both)) }),
  "Phoenix's API": (place, ...both) => {
    const { "openinference.span.kind": span_kind, ...attributes } = spelt(openInference(...both));
    return { ...flat(place), span_kind, status_code: "OK", attributes };
  },
  "Phoenix's table": (place, ...both) => ({
    ...spelt(flat(place)),
    ...Object.fromEntries(
      Object.entries(openInference(...both)).map(([name, value]) => [`attributes.${name}`, value]),
    ),
  }),
};

const WITHOUT_DEFINITIONS = {
  "log events of version 1.36": withMessageEvents,
  "an event with the operation's details": (place, ...both) => [
    record(place, "gen_ai.client.inference.operation.details", undefined, structured(...both)),
    span({ ...place, attributes: CHAT }),
  ],
  "that event without any span": ({ at }, ...both) =>
    record({ at }, "gen_ai.client.inference.operation.details", undefined, structured(...both)),
  "span events of version 1.26": (place, request, reply) =>
    span({
      ...place,
      attributes: { "gen_ai.request.model": "small" },
      events: [
        ["gen_ai.content.prompt", { "gen_ai.prompt": json(request) }],
        ["gen_ai.content.completion", { "gen_ai.completion": json([reply]) }],
      ],
    }),
  "Python's console exporters": (place, ...both) => {
    const { context, start_time } = flat(place);
    const event_name = "gen_ai.client.inference.operation.details";
    return [
      {
        body: null,
        attributes: structured(...both),
        timestamp: null,
        observed_timestamp: start_time,
        ...context,
        event_name,
      },
      { ...flat(place), parent_id: null, status: { status_code: "UNSET" }, attributes: CHAT, events: [] },
    ];
  },
};

const verdictsOf = (conversation, tools = []) =>
  createJudge({ tools })
    .judge(conversation)
    .map(({ verdict }) => (verdict.ok ? "ok" : verdict.gate));

async function only(items) {
  const { conversations, warnings } = await readLines(items);
  expect(conversations).toHaveLength(1);
  return { ...conversations[0], warnings };
}

test.each(Object.entries({ ...WITH_DEFINITIONS, ...WITHOUT_DEFINITIONS }))(
  "reads %s",
  async (name, write) => {
    const conversation = await only(loop(errand(), { write }));
    const replies = conversation.messages.filter(({ role }) => role === "assistant");
    const hasDefinitions = name in WITH_DEFINITIONS;

    expect(outline(conversation)).toBe(ERRAND);
    expect(conversation).toMatchObject({
      at: START + 110,
      model: "small",
      outOfSight: undefined,
      warnings: [],
    });
    expect(replies.map(({ at }) => at - START)).toEqual([110, 120, 130, 145, 155]);
    expect(replies.flatMap(({ calls }) => calls.map(({ id }) => id.at(-1))).join("")).toBe("12345");
    expect(conversation.tools).toEqual(hasDefinitions ? DEFINITIONS : undefined);
    expect(verdictsOf(conversation, hasDefinitions ? [] : DEFINITIONS)).toEqual([
      "name",
      "ok",
      "values",
      "ok",
      "ok",
    ]);
  },
);

test("reads a number in structured arguments with all its digits, and only the first of several choices", async () => {
  const reply = (name) => ({ parts: [{ type: "tool_call", id: "a", name, arguments: { id: 1234 } }] });
  const attributes = { ...structured([user("Go")], said("")), "gen_ai.request.choice.count": 2 };
  const one = span({
    id: 1,
    attributes: { ...attributes, "gen_ai.output.messages": [reply("first"), reply("second")] },
  });
  const text = json({ resourceSpans: [{ scopeSpans: [{ spans: [one] }] }] }).replaceAll(
    '"1234"',
    '"9007199254740993"',
  );

  const { conversations } = await readAll(text);
  expect(conversations[0].messages[1].calls).toEqual([
    { id: "a", name: "first", arguments: '{"id":9007199254740993}' },
  ]);
});

test("reads Phoenix's table as CSV, with lists as Python prints them, and a collector's export as one document", async () => {
  const rows = loop(errand(), { write: WITH_DEFINITIONS["Phoenix's table"] });
  const printed = (cell) =>
    typeof cell === "string"
      ? cell
      : json(cell).replace(/"((?:[^"\\]|\\.)*)"/g, (_, text) => `'${text.replaceAll('\\"', '"')}'`);
  const csv = Papa.unparse([Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(printed))]);
  for (const text of [csv, json(exportOf(loop(errand())), null, 2)])
    expect((await readAll(text)).conversations.map(outline)).toEqual([ERRAND]);
});

describe("what a span lacks makes no valid call look wrong", () => {
  const ASKED = [user("Refund ORD-48213")];
  const REFUND = calling(["a", "refund_order", { order_id: "ORD-48213" }]);
  const inference = (attributes, dropped) => span({ id: 1, dropped, attributes });
  const without = (attributes, pattern) =>
    Object.fromEntries(Object.entries(attributes).filter(([name]) => !pattern.test(name)));

  test.each(
    Object.entries({
      "definitions without parameters": chat({ id: 1 }, ASKED, REFUND, {
        "gen_ai.tool.definitions": json([{ type: "function", name: "refund_order" }]),
      }),
      "definitions that are cut short": chat({ id: 1 }, ASKED, REFUND, {
        "gen_ai.tool.definitions": json(DEFINITIONS).slice(0, 200),
      }),
      "a schema that cannot be used": chat({ id: 1 }, ASKED, REFUND, {
        "gen_ai.tool.definitions": json([
          DEFINITIONS[0],
          { name: "refund_order", parameters: { type: "string" } },
        ]),
      }),
      "a provider's own tool": chat({ id: 1 }, ASKED, calling(["a", "web_search"]), {
        "gen_ai.tool.definitions": json([
          ...DEFINITIONS,
          { type: "provider", name: "web_search", id: "openai.web_search" },
        ]),
      }),
      "a request that is cut short": chat({ id: 1 }, undefined, REFUND, {
        "gen_ai.system_instructions": "You work for a shop.",
        "gen_ai.input.messages": json(ASKED.map(inParts)).slice(0, 30),
      }),
      "a redacted message": inference(spelt(openInference([user("__REDACTED__")], REFUND))),
      "a picture": chat({ id: 1 }, undefined, REFUND, {
        "gen_ai.input.messages": json([{ role: "user", parts: [{ type: "blob", modality: "image" }] }]),
      }),
      "dropped definitions and messages": inference(
        without(
          { ...spelt(openInference([...ASKED, user("Do it")], REFUND)), "llm.finish_reason": "tool_calls" },
          /tools\.2|input_messages\.0/,
        ),
        3,
      ),
      "OpenLLMetry's dropped attributes": inference(
        without(spelt(openLlmetry([...ASKED, user("Do it")], REFUND)), /functions\.2|prompt\.0/),
        4,
      ),
      "a history that the provider holds": inference({
        ...spelt(openInference([user("Do it")], REFUND)),
        "llm.invocation_parameters": json({ previous_response_id: "resp_1" }),
      }),
    }),
  )("%s", async (_, one) => {
    expect(verdictsOf(await only([one]))).toEqual(["ok"]);
  });

  test("a reply without definitions is not judged by those of another", async () => {
    const history = [...ASKED, REFUND, answer("a", "Done")];
    const second = chat({ id: 2 }, history, calling(["b", "notify"]), {
      "gen_ai.tool.definitions": undefined,
    });
    expect(verdictsOf(await only([chat({ id: 1 }, ASKED, REFUND), second]))).toEqual(["ok", "ok"]);
  });

  test("a call whose arguments are hidden is left out, with its result", async () => {
    const hidden = {
      role: "assistant",
      tool_calls: [{ id: "h", function: { name: "find_orders", arguments: "__REDACTED__" } }],
    };
    const one = inference(spelt(openInference([user("Go"), hidden, answer("h", "None")], REFUND)));
    expect(verdictsOf(await only([one]), DEFINITIONS)).toEqual(["ok"]);
  });

  test("where the tracer's limit drops each reply, the request's body and the next request still have all", async () => {
    const write = (place, messages, reply) => {
      const body = json({ messages, tools: DEFINITIONS });
      const attributes = without(
        spelt(openInference(messages, reply)),
        /output|tools\.[12]|input_messages\.[^01]/,
      );
      return span({ ...place, dropped: 9, attributes: { "input.value": body, ...attributes } });
    };
    const conversation = await only(loop(errand(), { write }));

    expect(`${outline(conversation)} []`).toBe(ERRAND);
    expect(conversation.messages[4].at).toBe(START + 120);
    expect(verdictsOf(conversation)).toEqual(["name", "ok", "values", "ok", "ok"]);
    expect(conversation.warnings).toEqual([expect.stringContaining("OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT")]);
  });
});

test("spans with no content make no conversation, and a warning says how to record it", async () => {
  const { conversations, warnings } = await readLines([
    span({ id: 1, attributes: CHAT }),
    record({ id: 1 }, "gen_ai.user.message", {}),
    record({ id: 1 }, "gen_ai.choice", {
      message: { tool_calls: [{ id: "a", function: { name: "find_orders" } }] },
    }),
    toolSpan({ id: 2 }, "find_orders", "a"),
  ]);
  expect(conversations).toEqual([]);
  expect(warnings).toContainEqual(
    expect.stringContaining("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"),
  );
});

test("data that is nested without end costs only its own span", async () => {
  const deep = `{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const reply = {
    role: "assistant",
    tool_calls: [{ id: "a", function: { name: "find_orders", arguments: deep } }],
  };
  const { conversations, skipped } = await readLines([
    span({ id: 1, attributes: spelt(openInference([user("Go")], reply)) }),
    chat({ id: 2, trace: 2 }, [user("Go on")], undefined, {
      "gen_ai.output.messages": `[{"parts":[{"type":"tool_call","name":"find_orders","arguments":${deep}}]}]`,
    }),
  ]);
  expect(conversations.map((each) => verdictsOf(each))).toEqual([["arguments"]]);
  expect(skipped).toEqual([expect.stringMatching(/^2: .*too deeply/)]);
});

test("other spans are passed over in silence, and a model's span without ids is reported", async () => {
  const { conversations, warnings, skipped } = await readLines([
    span({ id: 1, attributes: { "http.route": "/", "session.id": "visitor" } }),
    span({ id: 2, attributes: { ...CHAT, "gen_ai.operation.name": "embeddings" } }),
    record({ id: 1 }, "", "Listening"),
    chat({ id: 0 }, [user("Hello")], said("Hello")),
    chat({ id: 3 }, [user("Hello")], said("Hello")),
  ]);
  expect(conversations.map(outline)).toEqual(["user []"]);
  expect([warnings, skipped]).toEqual([[], [expect.stringMatching(/^4: .*span id/)]]);
});

test("a history that begins with an earlier one is read as it would be alone", () => {
  const lists = new MessageLists();
  const messages = [user("Go"), said("Well"), ...errand().slice(2)];
  const texts = messages.map((_, at) => JSON.stringify(messages.slice(0, at + 1)));
  for (const text of [...texts.slice(0, -1), texts.at(-1).slice(0, -9), texts[2], texts.at(-1)])
    expect(lists.read(text)).toEqual(new MessageLists().read(text));
});
