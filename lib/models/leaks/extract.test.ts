import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Message } from "../../conversation/message.ts";
import type { Part } from "../../dialects/streams.ts";
import { parseArguments } from "../../validator/arguments/parse.ts";
import { answerOf, FINISH, modelOf, QUESTION, recordedFaults, serve, WEATHER } from "../testing/ask.ts";
import { findLeaks, type LeakContext } from "./extract.ts";
import { HeldText } from "./held-text.ts";

const context: LeakContext = {
  protocol: "native",
  schemas: new Map([[WEATHER.name, WEATHER.parameters]]),
  seen: [],
};
const HERMES = '<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tool_call>';
const oslo = ["get_weather", { city: "Oslo" }];
const rome = ["get_weather", { city: "Rome" }];

/** Each call's name, with its arguments as the gate would read them, or why it could not. */
function read(text: string, overrides: Partial<LeakContext> = {}): unknown[] {
  const calls = findLeaks(text, { ...context, ...overrides }).flatMap((leak) => leak.call ?? []);
  return calls.map((call) => {
    const parsed = parseArguments(call.arguments, true);
    return [call.name, parsed.ok ? parsed.value : parsed.code];
  });
}

function streamed(text: string, size: number): Part[] {
  const deltas = text.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
  return [...deltas.map((delta): Part => ({ type: "text-delta", id: "t", delta })), FINISH];
}

const results = (...texts: string[]) => ({ seen: texts.map((text) => ({ role: "tool", text })) });

describe.each(recordedFaults<{ text: string }>(/^leaked-(?!pythonic)/))("$id: $kind", ({ kind, input }) => {
  test.each(["text", "reasoning"])("becomes a call when it is in the %s", async (channel) => {
    const { handle } = await serve("openai-compatible", [{ [channel]: input.text }]);
    const { calls, text, shown } = await answerOf(handle);
    expect(calls).toMatchObject([{ name: "get_weather", leaked: kind.replace("leaked-", "") }]);
    expect(JSON.parse(calls[0]?.arguments ?? "")).toEqual({ city: "Oslo" });
    expect([text, shown.text.trim()]).toEqual(["", ""]);
  });

  test("is extracted whatever its name", () => {
    expect(read(input.text.replace("get_weather", "wether.get"))).toEqual([["wether.get", { city: "Oslo" }]]);
  });

  test("is only quoted in a fence, unless the protocol is text", () => {
    const fenced = `Like so:\n\`\`\`\n${input.text}\n\`\`\``;
    expect(read(fenced)).toEqual([]);
    expect(read(fenced, { protocol: "text" })).toEqual([oslo]);
  });

  test.each(["native", "text"] as const)("is only echoed when a result holds it (%s)", (protocol) => {
    for (const result of [`The file says: ${input.text}\nThe end.`, JSON.stringify({ body: input.text })]) {
      expect(read(input.text, { protocol, ...results(result) })).toEqual([]);
      expect(read(input.text.replace("Oslo", "Rome"), { protocol, ...results(result) })).toEqual([rome]);
    }
  });

  test("never gives part of a value when it is cut short", () => {
    const cut = input.text.slice(0, input.text.indexOf("Oslo") + 2);
    expect(read(cut)).toEqual([["get_weather", "truncated-arguments"]]);
  });
});

// biome-ignore format: one case to a line
const CALLS: [string, unknown[]][] = [
  [`First.\n${HERMES}\n${HERMES.replace("Oslo", "Rome")}\n`, [oslo, rome]],
  [`Not ${HERMES}, but:\n${HERMES.replace("Oslo", "Rome")}`, [rome]],
  ['<tool_call>\n{"arguments": {"city": "Oslo"}, "name": "get_weather"}', [oslo]],
  ["<tool_call>{'name': 'get_weather', 'parameters': {'city': 'Oslo',}}</tool_call>", [oslo]],
  ['<tool_call>{"name": "get_weather", "arguments": "{\\"city\\": \\"Oslo\\"}"}</tool_call>', [oslo]],
  ['<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}</tool_call>', [oslo]],
  ['<tool_call>{"name": "get_weather", "city": "Oslo"}</tool_call>', [oslo]],
  ['<tool_call>```json\n{"name": "get_weather", "arguments": {"city": "Oslo"}}\n```</tool_call>', [oslo]],
  ['<tool_call>{"name": "now"}</tool_call>', [["now", {}]]],
  ['<tool_call>{"arguments": {}}</tool_call>', [["", {}]]],
  ['<tool_call>{"name": "now", "argum', [["now", "truncated-arguments"]]],
  [`<tool_call>{"name": "a", "arguments": {"x": oops}}</tool_call>${HERMES}`, [["a", "malformed-arguments"], oslo]],
  [`<tool_call>{"name": "a", "arguments": {"x": "</tool_call> \`\`\`"}}</tool_call>${HERMES}`, [["a", { x: "</tool_call> ```" }], oslo]],
  [`\`\`\`js\nlet a;\n\`\`\`\nA stray \` mark.\n${HERMES}`, [oslo]],
  ["<tool_call>\n<function=get_weather>\n<parameter=city>\n42\n</parameter>\n<parameter=days>\n3\n</parameter>\n</function>\n</tool_call>", [["get_weather", { city: "42", days: 3 }]]],
  ["<function=write><parameter=body>\n  a </function>\n</parameter><parameter=tags>[\"x\"]</function>", [["write", { body: "  a </function>", tags: ["x"] }]]],
  ["<tool_call><function=now></function></tool_call>", [["now", {}]]],
  ['<function=get_weather>{"city": "Oslo"}</function>', [oslo]],
  ['<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant to=functions.get_weather<|channel|>commentary json<|message|>{"city": "Oslo"}<|call|>', [oslo]],
  ['<|channel|>analysis to=repo_browser.search code<|message|>{"q": "x"}<|call|>', [["repo_browser.search", { q: "x" }]]],
  ['[TOOL_CALLS]get_weather[CALL_ID]a1b2c3d4e[ARGS]{"city": "Oslo"}[TOOL_CALLS]get_weather{"city": "Rome"}', [oslo, rome]],
  ['[TOOL_CALLS] [{"name": "get_weather", "arguments": {"city": "Oslo"}, "id": "a"}, {"name": "get_weather", "arguments": {"city": "Rome"}}]', [oslo, rome]],
  [" [get_weather(city='Oslo'), get_weather(city=\"Rome\",)]\n", [oslo, rome]],
  ["<|python_start|>[f(a=[1, (2, 3)], b={'c': None}, d=True, e=')]')]<|python_end|>", [["f", { a: [1, [2, 3]], b: { c: null }, d: true, e: ")]" }]]],
];

test.each(CALLS)("reads %j", (text, expected) => {
  expect(read(text)).toEqual(expected);
});

const PROSE = [
  "Models write <tool_call> and </tool_call> around a call, or [TOOL_CALLS] before it, or <function=name>.",
  `Write \`${HERMES}\` to call it.`,
  `~~~\n${HERMES}\n~~~`,
  `\`\`\`\`md\n\`\`\`\n${HERMES}\n\`\`\`\n\`\`\`\``,
  `\`\`\`xml\n${HERMES}`,
  'The steps I would take, if you confirm, are:\n[get_weather(city="Oslo")]',
  'Sure: [get_weather(city="Oslo")]',
  'I would send\n{"name": "get_weather", "arguments": {"city": "Oslo"}}',
  'For example:\n<tools>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tools>',
  '```json\n{"name": "get_weather", "arguments": {"city": "Oslo"}}\n```',
  '`get_weather(city="Oslo")`',
  `${HERMES}\nShall I go ahead?`,
  `Say ${HERMES}\n[get_weather(city="Rome")]`,
  '<tool_call>{"name": "get_weather", "arguments": {...}} is the form to use.',
  "Calls go between <tool_call> and </tool_call>",
  '[get_weather(city="Oslo"), send_email(to="all")]',
  '[get_weather(city="Oslo")',
  '{"name": "Ann", "arguments": {}}',
  '{"name": "get_weather"}',
  '{"name": "get_weather", "city": "Oslo"}',
  '{"name": "get_weather", "description": "Tells the weather", "parameters": {}}',
  '<tools>{"name": "get_weather", "parameters": {"type": "object", "properties": {}}}</tools>',
  "get_weather is the tool for that.",
  "get_weather",
  "<|channel|>final<|message|>Go to=Oslo",
  "<|start|>functions.get_weather to=assistant<|channel|>commentary<|message|>{}<|end|>",
  '[get_weather(city="Oslo")] is how it would look.',
  "Set rows = [dict(a=1)]",
  "[print(x)]",
  '[get_weather(city=__import__("os").getcwd())]',
  "See [the docs](page) and a[0] < b",
];

test.each(PROSE)("leaves alone %j", async (text) => {
  expect(await answerOf(modelOf(streamed(text, 3)))).toMatchObject({ text, shown: { text }, calls: [] });
  const thought = await answerOf(modelOf([{ type: "reasoning-delta", id: "r", delta: text }, FINISH]));
  expect(thought.calls).toEqual([]);
});

test("a reply that reached its length limit is not wholly calls", () => {
  expect(read('get_weather(city="Oslo")', { isCutShort: true })).toEqual([]);
});

test.each([
  ["Sunny, ", "Sunny, "],
  ["get", ""],
  ["get well", "get well"],
  ['{"answer": 4', '{"answer": 4'],
  ['{"name": "get', ""],
  ["Looking. <｜DS", "Looking. "],
])("of a reply that begins %j, %j is shown at once", (piece, shown) => {
  expect(new HeldText(context.schemas).push(piece)).toBe(shown);
});

test("arguments keep their spelling, so that repairs are reported and digits kept", () => {
  const written = (text: string) => findLeaks(text, context)[0]?.call?.arguments;
  expect(written('<tool_call>{"name": "a", "arguments": {\'n\': 1.50,}}')).toBe("{'n': 1.50,}");
  expect(written("[get_weather(id=12345678901234567890)]")).toBe('{"id": 12345678901234567890}');
});

test("an echo is known from the conversation, however it is spaced", async () => {
  const messages: Message[] = [
    QUESTION,
    { role: "assistant", text: "", calls: [{ id: "c1", name: "read_file", arguments: "{}" }] },
    { role: "tool", callId: "c1", text: HERMES.replaceAll(" ", ""), isError: false },
  ];
  const text = `The file says ${HERMES}`;
  expect(await answerOf(modelOf(streamed(text, 7)), { messages })).toMatchObject({ text, calls: [] });
});

test("what is shown does not depend on how the text was split", async () => {
  const snippet = fc.constantFrom(...CALLS.map(([text]) => text), ...PROSE, "\n", "Words ", "`", "[", "<");
  const texts = fc.array(snippet, { maxLength: 4 }).map((snippets) => snippets.join(""));
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 12 }), async (text, size) => {
    const [whole, split] = [
      await answerOf(modelOf(streamed(text, 9999))),
      await answerOf(modelOf(streamed(text, size))),
    ];
    expect([split.text, split.calls]).toEqual([whole.text, whole.calls]);
    expect(split.shown.text.trim()).toBe(whole.text.trim());
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

// At this length, time that grows with the square would run for minutes.
test.each([
  "<tool_call>",
  "<tool_call>{",
  '<tool_call>{"a":/*',
  '<tool_call>{"a":[#',
  "<function=a><parameter=b>",
  "<function=a>{/*",
  "<|channel|>",
  "<|channel|>to=a<|message|>/*",
  "[TOOL_CALLS]",
  "[TOOL_CALLS]a[ARGS][/*",
  "[a(b=",
  "[a(b=/*",
  "[a()] ",
  "[a(),",
  "` `` ",
  " ",
  "{a:/*",
  "get_weather(",
  "get_weather() ",
  "<function=a><parameter=b></parameter>",
  "<function=a><parameter=b></function>x",
  '<invoke name="a"><b>',
  '<invoke name="a"><parameter name="b">',
  "<tool_call>a<arg_key>b</arg_key><arg_value>",
  "<|tool_call>call:a{b:",
  "<|tool_call>call:a{b:[",
  '<|python_tag|>a(b="""',
])("gets through 250 kB of %j", (unit) => {
  // Whatever is found in the text is also in the result, so it is an echo.
  const text = `${unit.repeat(250_000 / unit.length)}\n*/`;
  const leaks = findLeaks(text, { ...context, ...results(text) });
  expect(leaks).toEqual([]);
});

test.each(["[TOOL_CALLS]now[ARGS]", "<|channel|>commentary to=functions.now<|message|>\n"])(
  "a reply that ends before its arguments begin is not a call without arguments: %j",
  (text) => expect(read(text)).toEqual([["now", "truncated-arguments"]]),
);

test.each([
  '<tool_call>{"name": "write", "arguments": {"text": "Say <tool_call>{name: \'now\'}</tool_call> to',
  '[TOOL_CALLS]write[ARGS]{"text": "[TOOL_CALLS]now[ARGS]{}", "pa',
  "<|python_start|>[write(text='<function=now>{}</function>",
  "[get_weather(city='<function=now>{}</function>",
  "<function=write><parameter=text>Say <function=now></function>",
  '<|tool_call>call:write{text:<|"|>Say <function=now></function>',
])("markup in the arguments of a call that is cut short is not a call: %s", (text) => {
  expect(read(text).map(([name]) => name)).not.toContain("now");
});
