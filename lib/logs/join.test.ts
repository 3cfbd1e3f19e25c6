import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calls, chat, definition, jsonLines, outline, readAll, result, says, user } from "./testing/logs.ts";

const read = (records) => readAll(jsonLines(records));
const outlines = async (records) => (await read(records)).outlines;
const answered = (messages, message, more = {}) => ({
  request: { messages },
  response: { choices: [{ message }] },
  ...more,
});
const repliesOf = ({ messages, ...whole }) =>
  messages.filter(({ role }) => role === "assistant").map((reply) => ({ ...whole, ...reply }));

const IDS = { unique: (name) => `call_Zq81LmN4vB7x${name}`, numbered: (name) => `call_${name.at(-1)}` };

/** Two turns with a call each. Every conversation opens with the same words. */
function twoTurns(name, idOf) {
  const [one, two] = [idOf(`${name}1`), idOf(`${name}2`)];
  const turn = (id, text) => [
    user(text),
    calls(id, "find", { name }),
    result(id, "found"),
    says(`Done ${name}`),
  ];
  return [...turn(one, "Hi"), ...turn(two, "Again")];
}

/** The requests that made a conversation, a second apart. */
function requestsOf(messages, withResponses) {
  return [1, 3, 5, 7].map((end) => {
    const more = { timestamp: 1_700_000_000 + end, model: `m${end}` };
    return withResponses
      ? answered(messages.slice(0, end), messages[end], more)
      : { messages: messages.slice(0, end), ...more };
  });
}

describe.each(Object.entries(IDS))("with %s ids", (_kind, idOf) => {
  const wholes = ["a", "b", "c"].map((name) => twoTurns(name, idOf));

  test("requests and their responses join in any order, and each reply keeps its time and model", async () => {
    const expected = await outlines(wholes.map((messages) => ({ messages })));
    const all = wholes.flatMap((messages) => requestsOf(messages, true));
    const property = fc.asyncProperty(
      fc.shuffledSubarray(all, { minLength: all.length }),
      async (records) => {
        const found = await read(records);
        expect(found.outlines.sort()).toEqual(expected);
        for (const conversation of found.conversations) {
          const circumstances = repliesOf(conversation).map(({ at, model }) => [
            at / 1000 - 1_700_000_000,
            model,
          ]);
          expect(circumstances).toEqual([1, 3, 5, 7].map((end) => [end, `m${end}`]));
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    ["interleaved", (lists) => [0, 1, 2, 3].flatMap((step) => lists.map((list) => list[step]))],
    ["newest first", (lists) => lists.flat().reverse()],
    ["each sent twice", (lists) => lists.flat().flatMap((each) => [each, each])],
  ])("requests alone join, %s", async (_how, arrange) => {
    const found = await read(arrange(wholes.map((messages) => requestsOf(messages, false))));
    expect(found.outlines.sort()).toEqual(
      await outlines(wholes.map((messages) => ({ messages: messages.slice(0, 7) }))),
    );
    for (const each of found.conversations)
      expect(repliesOf(each).map(({ model }) => model)).toEqual(["m1", "m3", "m5"]);
  });

  test("a reply that was asked for again repeats no earlier call", async () => {
    const [messages] = wholes;
    const again = answered(messages.slice(0, 3), says("Other words"), { timestamp: 1_700_000_009 });
    const found = await outlines([...requestsOf(messages, true).slice(0, 2), again]);
    expect(found).toEqual([
      'user: Hi | find({"name":"a"}) | tool: found | assistant: Done a | assistant: Other words',
    ]);
  });

  test("two whole conversations that are the same are two", async () => {
    expect(await outlines([{ messages: wholes[0] }, { messages: wholes[0] }])).toHaveLength(2);
  });

  test("an example in the prompt joins nothing", async () => {
    const example = chat("Rome", idOf("x"));
    expect(
      await outlines(["a", "b"].map((text) => answered([...example, user(text)], says("Yes")))),
    ).toHaveLength(2);
  });
});

test("two runs that are alike word for word stay two", async () => {
  for (const withResponses of [true, false]) {
    const requests = requestsOf(twoTurns("a", IDS.numbered), withResponses);
    const later = requests.map((each) => ({ ...each, timestamp: each.timestamp + 60 }));
    expect(await outlines([...requests, ...later])).toHaveLength(2);
  }
});

test("among whole conversations, one that got no reply is not the start of the next", async () => {
  const short = [{ messages: [user("Oslo?")] }, { messages: [user("Oslo?")] }];
  const others = ["a", "b", "c"].map((city) => ({ messages: chat(city) }));
  expect(await outlines([...others, ...short, { messages: chat("Oslo") }])).toHaveLength(6);
});

test("a log that writes the whole conversation again after each reply gives it once", async () => {
  const wholes = ["a", "b", "c"].map((name) => twoTurns(name, IDS.unique));
  const others = ["x", "y"].map((city) => ({ messages: chat(city) }));
  const expected = (await outlines([...others, ...wholes.map((messages) => ({ messages }))])).sort();
  for (const ends of [
    [4, 8],
    [2, 4, 6, 8],
    [8, 4],
  ]) {
    const log = ends.flatMap((end) => wholes.map((messages) => ({ messages: messages.slice(0, end) })));
    expect((await outlines([...others, ...log])).sort()).toEqual(expected);
  }
});

test("a long id that another call has too joins nothing", async () => {
  const [oslo, rome] = ["Oslo", "Rome"].map((city) => chat(city, IDS.unique("a")));
  const log = [
    answered(oslo.slice(0, 1), oslo[1]),
    answered(oslo.slice(0, 3), oslo[3]),
    answered(rome.slice(0, 3), rome[3]),
  ];
  expect(await outlines(log)).toEqual(["Oslo", "Rome"].map(outline));
});

test("a request that failed and was sent again is one", async () => {
  const messages = chat("Oslo");
  const failed = { request: { messages: messages.slice(0, 1) }, response: { error: { message: "Busy" } } };
  const log = [
    failed,
    answered(messages.slice(0, 1), messages[1]),
    answered(messages.slice(0, 3), messages[3]),
  ];
  expect(await outlines(log)).toEqual([outline("Oslo")]);
});

test("a history that is trimmed to its last call still joins, oldest or newest first", async () => {
  const step = (n) => [calls(IDS.unique(`${n}`), "step", { n }), result(IDS.unique(`${n}`), "ok")];
  const log = [1, 2, 3, 4].map((n) => answered([user("Go"), ...(n > 1 ? step(n - 1) : [])], step(n)[0]));
  const expected = `user: Go | ${[1, 2, 3, 4].map((n) => `step({"n":${n}})`).join(" | tool: ok | ")}`;
  expect(await outlines(log)).toEqual([expected]);
  expect(await outlines(log.toReversed())).toEqual([expected]);
});

test("a reply keeps its own tools and system prompt, and may come back re-spaced", async () => {
  const [question, call, answer, last] = chat("Oslo");
  const respaced = structuredClone(call);
  respaced.tool_calls[0].function.arguments = '{ "city": "Oslo" }';
  const system = (content) => ({ role: "system", content });
  const { outlines: found, conversations } = await read([
    answered(
      [system("Door open"), question],
      { ...call, content: "Looking" },
      { tools: [definition("weather")] },
    ),
    answered([system("Door shut"), question, respaced, answer], last, { tools: [definition("clock")] }),
  ]);
  expect(found).toEqual([
    `system: Door open | ${outline("Oslo").replace("| assistant", "| system: Door shut | assistant")}`,
  ]);
  expect(repliesOf(conversations[0]).map(({ tools }) => tools[0].name)).toEqual(["weather", "clock"]);
});

test("Responses requests join by `previous_response_id`, in any order", async () => {
  const turn = (n, input, output) => ({
    request: { model: "m", input, previous_response_id: n > 1 ? `resp_${n - 1}` : undefined },
    response: { id: `resp_${n}`, object: "response", output: [output] },
  });
  const log = [
    turn(1, "Oslo?", { type: "function_call", call_id: "a", name: "weather", arguments: '{"city":"Oslo"}' }),
    turn(2, [{ type: "function_call_output", call_id: "a", output: "rain" }], says("Wet")),
    turn(3, "Thanks", says("Bye")),
  ];
  for (const order of ["012", "210", "021", "201"]) {
    const found = await read([...order].map((place) => log[place]));
    expect(found.outlines).toEqual([`${outline("Oslo")} | user: Thanks | assistant: Bye`]);
    expect(found.conversations[0].outOfSight).toBeUndefined();
  }
  expect((await read(log.slice(1))).conversations).toMatchObject([
    { outOfSight: expect.stringContaining("provider holds") },
  ]);
});
