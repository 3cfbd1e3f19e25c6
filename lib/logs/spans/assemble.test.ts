import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NoteTaker } from "../notes.ts";
import { ToolLists } from "../tool-lists.ts";
import { SpanFile } from "./format.ts";
import {
  answer,
  CHAT,
  calling,
  chat,
  ERRAND,
  errand,
  exportOf,
  inParts,
  longIds,
  loop,
  outline,
  readLines,
  START,
  said,
  span,
  system,
  toolSpan,
  user,
  withMessageEvents,
} from "./testing/spans.ts";

const read = async (items) => (await readLines(items)).conversations;
const outlines = async (items) => (await read(items)).map(outline);

const GO = [user("Go")];
const FIND = calling(["a", "find_orders", { email: "ana@shop.test" }]);
const inSession = (id) => ({ "gen_ai.conversation.id": id });
const agent = (place, attributes) =>
  span({ ...place, attributes: { "gen_ai.operation.name": "invoke_agent", ...attributes } });

describe.each([
  ["ids that every conversation has", () => undefined],
  ["a provider's ids", longIds],
])("with %s", (_, ids) => {
  test.each([1, undefined])(
    "runs that are alike stay apart, however their spans come (trace: %s)",
    async (trace) => {
      const runs = [1, 2, 3].map((run) =>
        loop(errand(ids(run)), { first: 100 * run, at: run, trace: trace && run }),
      );
      const expected = await read(runs.flat());
      expect(expected.map(outline)).toEqual([ERRAND, ERRAND, ERRAND]);

      const twice = [...runs, ...runs].flat();
      for (const shuffled of fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), {
        seed: 1,
        numRuns: 5,
      }))
        expect(await read(shuffled)).toEqual(expected);
    },
  );

  test("a span that is lost costs no call, and counts none twice", async () => {
    for (const lost of [0, 1, 2, 3])
      expect(await outlines(loop(errand(ids(1))).toSpliced(lost, 1))).toEqual([ERRAND]);
  });

  test("spans that all have the same time still join", async () => {
    const write = (place, ...both) => chat({ ...place, id: 1_000 - place.id, at: 0 }, ...both);
    expect(await outlines(loop(errand(ids(1)), { write }))).toEqual([ERRAND]);
  });

  test("a system prompt may change with each request", async () => {
    const write = (place, [, ...rest], reply) => chat(place, [system(`It is ${place.at}`), ...rest], reply);
    const [only, other] = await outlines(loop(errand(ids(1)), { write }));
    expect([`system ${only.replaceAll("system ", "")}`, other]).toEqual([ERRAND, undefined]);
  });

  test("a reply that is asked for again adds only itself", async () => {
    const messages = errand(ids(1));
    const again = chat({ id: 900, trace: 9 }, messages.slice(0, 6), calling(["z", "read_policy"]));
    expect(await outlines([...loop(messages), again])).toEqual([`${ERRAND} [read_policy]`]);
  });

  test("log records may come one by one, backwards and with one time", async () => {
    const items = loop(errand(ids(1)), { write: withMessageEvents });
    const [conversation, other] = await read(items.toReversed());
    expect([outline(conversation), conversation.outOfSight, other]).toEqual([ERRAND, undefined, undefined]);
  });
});

test("a request that has lost its oldest messages joins by a provider's ids", async () => {
  const write = (place, request, reply) =>
    chat(place, request.length > 6 ? request.toSpliced(2, 2) : request, reply);
  expect(await outlines(loop(errand(longIds(1)), { write }))).toEqual([ERRAND]);
});

test("a request that failed and was sent again is one", async () => {
  const asked = [...GO, FIND, answer("a", "None")];
  const spans = [
    chat({ id: 1, error: "429" }, GO),
    chat({ id: 2 }, GO, FIND),
    chat({ id: 3, error: "429" }, asked),
    chat({ id: 4 }, asked, said("None")),
  ];
  expect(await outlines(spans)).toEqual(["user [find_orders] tool []"]);
});

test("a request may only answer the calls of a history that the provider holds", async () => {
  const spans = [chat({ id: 1 }, GO, FIND), chat({ id: 2, trace: 2 }, [answer("a", "None")], said("None"))];
  expect(await outlines(spans)).toEqual(["user [find_orders] tool []"]);
});

describe("sessions", () => {
  test("the traces of one are one conversation, though they repeat nothing", async () => {
    const conversations = await read([
      chat({ id: 1, trace: 1 }, GO, FIND, inSession("one")),
      chat({ id: 2, trace: 2 }, GO, FIND, inSession("other")),
      chat({ id: 4, trace: 3, parent: 9 }, [user("Again")], FIND, { "gen_ai.request.model": "large" }),
      agent({ id: 3, trace: 3, end: 9 }, inSession("one")),
    ]);
    expect(conversations.map((each) => [each.id, outline(each)])).toEqual([
      ["one", "user [find_orders] user [find_orders]"],
      ["other", "user [find_orders]"],
    ]);
    expect(conversations[0].messages[3]).toMatchObject({ model: "large", at: START + 4 });
  });

  test("the agents of one trace stay apart, and each carries on in the next", async () => {
    const turn = (trace) =>
      ["Plan", "Search"].map((role, place) =>
        chat(
          { id: 10 * trace + place, trace },
          [system(role), user(`Turn ${trace}`)],
          said(role),
          inSession("one"),
        ),
      );
    const replies = (await read([...turn(1), ...turn(2)])).map(({ messages }) =>
      messages.flatMap(({ role, text }) => (role === "assistant" ? text : [])),
    );
    expect(replies).toEqual([
      ["Plan", "Plan"],
      ["Search", "Search"],
    ]);
  });

  test("an id that never changes makes no endless conversation", async () => {
    const ids = Array.from({ length: 600 }, (_, place) => place + 1);
    const conversations = await read(
      ids.map((id) => chat({ id, trace: id }, [user(`${id}`)], FIND, inSession("all"))),
    );
    expect(conversations.map(({ messages, outOfSight }) => [messages.length, Boolean(outOfSight)])).toEqual([
      [1_002, false],
      [198, true],
    ]);
  });
});

describe("spans around others", () => {
  const whole = {
    "gen_ai.input.messages": JSON.stringify(errand().slice(0, 2).map(inParts)),
    "gen_ai.output.messages": JSON.stringify([
      {
        role: "assistant",
        parts: errand()
          .slice(2)
          .flatMap((each) => inParts(each).parts),
      },
    ]),
  };

  test("an agent's span counts only where its requests have none", async () => {
    const outer = agent({ id: 1, end: 999 }, whole);
    expect(await outlines([outer, ...loop(errand(), { trace: 1 })])).toEqual([ERRAND]);
    expect(await outlines([outer])).toEqual([ERRAND]);
  });

  test("a request that a tool makes within another's span is its own", async () => {
    const inner = chat({ id: 2, parent: 1 }, [user("Summarise")], said("Short"));
    expect(await outlines([chat({ id: 1, end: 9 }, GO, FIND), inner])).toEqual([
      "user [find_orders]",
      "user []",
    ]);
  });

  test("a request that a framework and its client both record is one", async () => {
    const write = (place, ...both) => [
      chat(place, ...both),
      chat({ ...place, id: place.id + 500, parent: place.id }, ...both),
    ];
    expect(await outlines(loop(errand(), { write }))).toEqual([ERRAND]);
  });
});

describe("a tool's span", () => {
  const resultsOf = async (spans) =>
    (await read(spans)).map(({ messages }) =>
      messages.flatMap(({ role, callId, text, isError }) =>
        role === "tool" ? `${callId} ${text}${isError ? "!" : ""}` : [],
      ),
    );

  test("adds its failure to what the model was told, and stands in where no request follows", async () => {
    const spans = [
      chat({ id: 1 }, GO, FIND),
      toolSpan({ id: 2, error: "Timeout" }, "find_orders", "a"),
      chat(
        { id: 3 },
        [...GO, FIND, answer("a", "Try later")],
        calling(["b", "find_orders"], ["c", "read_policy"]),
      ),
      toolSpan({ id: 4, error: "Timeout" }, "find_orders", "b"),
      toolSpan({ id: 5 }, "read_policy", "c", {}, "Three days"),
    ];
    expect(await resultsOf(spans)).toEqual([["a Try later!", "b Timeout!", "c Three days"]]);
  });

  test("finds its own conversation's call where ids repeat", async () => {
    const spans = [1, 2].flatMap((trace) => [
      chat({ id: trace, trace }, GO, FIND),
      toolSpan({ id: 5 + trace, trace }, "find_orders", "a", {}, `For ${trace}`),
    ]);
    expect(await resultsOf(spans)).toEqual([["a For 1"], ["a For 2"]]);
  });

  test.each([1, 2])("without an id is found by its name and arguments, in trace %i", async (trace) => {
    const spans = [
      chat(
        { id: 1 },
        GO,
        calling(["a", "read_policy", { topic: "a" }], ["b", "read_policy", { topic: "b" }]),
      ),
      span({
        id: 2,
        trace,
        attributes: {
          "openinference.span.kind": "TOOL",
          "tool.name": "read_policy",
          "input.value": '{"topic": "b"}',
          "output.value": "B",
        },
      }),
      span({
        id: 3,
        trace,
        error: "",
        events: [["exception", { "exception.message": "No such topic" }]],
        attributes: {
          "traceloop.span.kind": "tool",
          "traceloop.entity.name": "read_policy",
          "traceloop.entity.input": '{"args": ["a"], "kwargs": {}}',
        },
      }),
    ];
    expect(await resultsOf(spans)).toEqual([["a No such topic!", "b B"]]);
  });

  test("is a call by itself where no model's span has content, and keeps no key", async () => {
    const api_key = "sk-0123456789abcdef0123";
    const [conversation] = await read([
      span({ id: 1, attributes: CHAT }),
      toolSpan({ id: 2, error: `Refused ${api_key}` }, "find_orders", "a", { key: "ORD-1", api_key }),
    ]);
    expect(conversation).toMatchObject({
      model: "small",
      outOfSight: expect.any(String),
      messages: [
        { calls: [{ id: "a", arguments: '{"key":"ORD-1","api_key":"[key]"}' }] },
        { text: "Refused [key]", isError: true },
      ],
    });
  });
});

test("a file that passes the bound is handed on as it is read, with each conversation whole", () => {
  const emitted = [];
  const notes = new NoteTaker();
  const file = new SpanFile(
    { notes, tools: new ToolLists(notes), emit: (each) => emitted.push(outline(each)) },
    200_000,
  );
  const runs = Array.from({ length: 100 }, (_, run) =>
    loop(errand(longIds(run)), { first: 100 * (run + 1), at: 20 * run }),
  );
  const spans = runs
    .flat()
    .sort((one, other) => one.startTimeUnixNano.localeCompare(other.startTimeUnixNano));
  for (const each of spans) file.add(exportOf([each]), { line: 1 });

  expect(emitted.length).toBeGreaterThan(80);
  file.end();
  expect(emitted).toEqual(Array(100).fill(ERRAND));
});
