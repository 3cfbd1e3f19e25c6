import { describe, expect, test } from "vitest";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { Part } from "../../dialects/streams.ts";
import { parseArguments } from "../../validator/arguments/parse.ts";
import { answerOf, FINISH, modelOf } from "../testing/ask.ts";
import { findLeaks } from "./extract.ts";

const ID = "1234567890123456789";
const TEXT = '  Say "hi", <b>twice</b>\n  C:\\new\n';
const NOTE = {
  text: TEXT,
  code: "007",
  id: parseExact(ID),
  draft: true,
  tags: ["1", "b"],
  place: { floor: 2 },
};
const NOTE_JSON = stringifyExact(NOTE);

const properties = {
  text: { type: "string" },
  code: { anyOf: [{ $ref: "#/$defs/code" }, { type: "null" }] },
  id: { type: "integer" },
  draft: { type: "boolean" },
  tags: { type: "array", items: { type: "string" } },
  place: { type: "object", properties: { floor: { type: "integer" } } },
};
const tools = [
  { name: "save", parameters: { type: "object", properties, $defs: { code: { type: "string" } } } },
  { name: "now", parameters: { type: "object", properties: {} } },
];
const schemas = new Map(tools.map(({ name, parameters }) => [name, parameters]));

const json = (key) => stringifyExact(NOTE[key]);
const isText = (key) => typeof NOTE[key] === "string";
const bare = (key) => (isText(key) ? NOTE[key] : json(key));
const each = (write, separator = "") => Object.keys(NOTE).map(write).join(separator);

const objects = (key) => [`{"name": "save", "${key}": ${NOTE_JSON}}`, `{"name": "now", "${key}": {}}`];
const python = `[save(${each((key) => `${key}=${json(key).replace("true", "True")}`, ", ")}), now()]`;
const glm = (gap) =>
  each((key) => `<arg_key>${key}</arg_key>${gap}<arg_value>${bare(key)}</arg_value>${gap}`);
const gemma = (q) =>
  `{text:${q}${TEXT}${q},code:${q}007${q},id:${ID},draft:true,tags:[${q}1${q},${q}b${q}],place:{floor:2}}`;

function invokes(mark, wrapper, typed = true) {
  const type = (key) => (typed ? ` string="${isText(key)}"` : "");
  const values = each(
    (key) => `<${mark}parameter name="${key}"${type(key)}>${bare(key)}</${mark}parameter>\n`,
  );
  const calls = `<${mark}invoke name="save">\n${values}</${mark}invoke>\n<${mark}invoke name="now">\n\n</${mark}invoke>`;
  return `<${mark}${wrapper}>\n${calls}\n</${mark}${wrapper}>`;
}

function minimaxM3(mark) {
  const tag = (name, body, attribute = "") => `${mark}<${name}${attribute}>${body}${mark}</${name}>`;
  const nested = { tags: tag("item", 1) + tag("item", "b"), place: tag("floor", 2) };
  const save = tag(
    "invoke",
    each((key) => tag(key, nested[key] ?? bare(key))),
    ' name="save"',
  );
  return tag("tool_call", `\n${save}\n${tag("invoke", "", ' name="now"')}\n`);
}

function kimiK3() {
  const tag = (name, attributes, body) => `<|open|>${name}${attributes}<|sep|>${body}<|close|>${name}<|sep|>`;
  const values = each((key) => tag("argument", ` key="${key}" type="${typeof NOTE[key]}"`, bare(key)));
  const now = tag("call", ' tool="now" index="2"', tag("json", ' type="object"', "{}"));
  return `<|close|>response<|sep|>${tag("tools", "", tag("call", ' tool="save" index="1"', values) + now)}`;
}

const both = (write, separator = "") => [write("save", NOTE_JSON, 0), write("now", "{}", 1)].join(separator);
const deepSeek = (write) =>
  `<｜tool▁calls▁begin｜>${both((...call) => `<｜tool▁call▁begin｜>${write(...call)}<｜tool▁call▁end｜>`)}<｜tool▁calls▁end｜><｜end▁of▁sentence｜>`;

/** The same two calls, as each model's chat template writes them. */
// biome-ignore format: one model to a line
const WITH_TOKENS = {
  "DeepSeek V3": deepSeek((name, args) => `function<｜tool▁sep｜>${name}\n\`\`\`json\n${args}\n\`\`\``),
  "DeepSeek V3.1": deepSeek((name, args) => `${name}<｜tool▁sep｜>${args}`),
  "DeepSeek V3.2": invokes("｜DSML｜", "function_calls"),
  "DeepSeek V3.2, stripped": invokes("", "function_calls"),
  "DeepSeek V4": invokes("｜DSML｜", "tool_calls"),
  "DeepSeek V4, plain bars": invokes("|DSML|", "tool_calls"),
  "DeepSeek V4, doubled bars": invokes("｜｜DSML｜｜", "tool_calls"),
  "DeepSeek V4.1": invokes("｜DSML｜ ", "calls"),
  "DeepSeek V4.1, stripped": invokes(" ", "calls"),
  "DSML around JSON": both((name, args) => `<｜DSML｜invoke name="${name}">\n${args}\n</｜DSML｜invoke>`),
  "GLM 4.5": `<tool_call>save\n${glm("\n")}</tool_call>\n<tool_call>now\n</tool_call>`,
  "GLM 4.7": `<tool_call>save${glm("")}</tool_call><tool_call>now</tool_call><|observation|>`,
  "Kimi K2": `<|tool_calls_section_begin|>${both((name, args, at) => `<|tool_call_begin|>functions.${name}:${at}<|tool_call_argument_begin|>${args}<|tool_call_end|>`)}<|tool_calls_section_end|>`,
  "Kimi K3": kimiK3(),
  "MiniMax M1": `<tool_calls>\n${objects("arguments").join("\n")}\n</tool_calls>`,
  "MiniMax M2": invokes("", "minimax:tool_call", false),
  "MiniMax M3": minimaxM3("]<]minimax[>["),
  "MiniMax M3, stripped": minimaxM3(""),
  FunctionGemma: `<start_function_call>call:save${gemma("<escape>")}<end_function_call><start_function_call>call:now{}<end_function_call>`,
  "Gemma 4": `<|tool_call>call:save${gemma('<|"|>')}<tool_call|><|tool_call>call:now{}<tool_call|><|tool_response>`,
  "Llama 3.1": `<|python_tag|>${objects("parameters").join("; ")}<|eom_id|>`,
  "Llama 3.1, function tags": both((name, args) => `<function=${name}>${args}</function>`),
  "Llama 4": `<|python_start|>${python}<|python_end|><|eot|>`,
  LFM2: `<|tool_call_start|>${python}<|tool_call_end|>`,
  "LFM2, JSON": `<|tool_call_start|>[${objects("arguments")}]<|tool_call_end|>`,
  "Qwen3-Coder": `<tool_call>\n<function=save>\n${each((key) => `<parameter=${key}>\n${bare(key)}\n</parameter>\n`)}</function>\n</tool_call>\n<tool_call>\n<function=now>\n</function>\n</tool_call>`,
  Mistral: both((name, args) => `[TOOL_CALLS]${name}[ARGS]${args}`),
  "gpt-oss": both((name, args) => `<|start|>assistant<|channel|>commentary to=functions.${name} <|constrain|>json<|message|>${args}<|call|>`),
};

const WITHOUT_TOKENS = {
  "Gemma 3, Llama 3.2": python,
  "Llama 3.1, stripped": objects("parameters").join("; "),
  "Mistral, stripped": `[${objects("arguments")}]`,
  "GLM-4": both((name, args) => `${name}\n${args}`, "<|assistant|>"),
  "DeepSeek V3.1, stripped": both((name, args) => name + args),
  "Kimi K2, stripped": both((name, args, at) => `functions.${name}:${at}${args}`),
  "Gemma 4, stripped": `call:save${gemma('<|"|>')}call:now{}`,
  "gpt-oss, stripped": both((name, args) => `assistantcommentary to=functions.${name} json${args}`),
  OpenAI: both(
    (name, args) => JSON.stringify({ type: "function", function: { name, arguments: args } }),
    "\n",
  ),
};

const CALLS = [
  ["save", NOTE],
  ["now", {}],
];

function parsed({ name, arguments: written }) {
  const read = parseArguments(written, true);
  return [name, read.ok ? read.value : undefined];
}

function read(text, seen = []) {
  return findLeaks(text, { protocol: "native", schemas, seen }).flatMap(({ call }) =>
    call ? [parsed(call)] : [],
  );
}

function streamed(text) {
  const deltas = [...text].map((delta): Part => ({ type: "text-delta", id: "t", delta }));
  return answerOf(modelOf([...deltas, FINISH]), { tools });
}

describe.each(Object.entries({ ...WITH_TOKENS, ...WITHOUT_TOKENS }))("%s", (model, markup) => {
  test("is read from a stream, with every digit", async () => {
    const { calls, shown } = await streamed(markup);
    expect([calls.map(parsed), shown.text]).toEqual([CALLS, ""]);
    expect(calls[0].arguments).toContain(ID);
  });

  test("is a call after words only with a token, and never before words", async () => {
    const { calls, shown } = await streamed(`Saving.\n${markup}`);
    const expected = model in WITH_TOKENS ? [CALLS, "Saving.\n"] : [[], `Saving.\n${markup}`];
    expect([calls.map(parsed), shown.text]).toEqual(expected);
    const text = `${markup}\nShall I?`;
    expect(await streamed(text)).toMatchObject({ calls: [], text, shown: { text } });
  });

  test("never passes with less when it is cut short", () => {
    for (let end = 0; end < markup.length; end++) {
      const passed = read(markup.slice(0, end)).filter(([, args]) => args);
      expect(passed, markup.slice(0, end)).toEqual(CALLS.slice(0, passed.length));
    }
  });

  test("in a result makes the same calls in another markup an echo", () => {
    const seen = [{ role: "tool", text: `The page says: ${markup} The end.` }];
    expect(read(WITH_TOKENS.Mistral, seen)).toEqual([]);
    const otherId = `${ID.slice(0, -1)}8`;
    expect(read(WITH_TOKENS.Mistral.replace(ID, otherId), seen)).toEqual([
      ["save", { ...NOTE, id: parseExact(otherId) }],
    ]);
  });
});

// biome-ignore format: one case to a line
test.each([
  ["<function=save><parameter=text>\nEnd with </parameter> as shown.\n</parameter></function>", { text: "End with </parameter> as shown." }],
  ["<function=save><parameter=text>Begin with <parameter=x>.</parameter></function>", { text: "Begin with <parameter=x>." }],
  ["<function=save><parameter=text>a<parameter=id>1<parameter=other>2</function>", { text: "a", id: 1, other: 2 }],
  ["<function=save><parameter=text><function=f><parameter=id>1</parameter></function></parameter></function>", { text: "<function=f><parameter=id>1</parameter></function>" }],
  ["<tool_call>save<arg_key>text</arg_key><arg_value>a </arg_value> b</arg_value></tool_call>", { text: "a </arg_value> b" }],
  ["<tool_call>save<arg_key>code</arg_key><arg_value>1.10</arg_value></tool_call>", { code: "1.10" }],
  ["<tool_call>save<arg_key>code</arg_key><arg_value>null</arg_value></tool_call>", { code: null }],
  ["save\n<arg_key>id</arg_key>\n<arg_value>1</arg_value>\n", { id: 1 }],
  ['<tool_call>save>{"id": 1}', { id: 1 }],
  ['<invoke name="save"><parameter name="other" string="true">1</parameter></invoke>', { other: "1" }],
  ['<invoke name="save"><parameter name="text"><![CDATA[a < b]]></parameter></invoke>', { text: "a < b" }],
  ['<invoke name="save"/>', {}],
  ['<invoke name="save"><tags></tags><text></text></invoke>', { tags: [], text: "" }],
  ["call:save{text:Dear Ann, re: lunch,code:1.10, id: 3,tags:[1,b]}", { text: "Dear Ann, re: lunch", code: "1.10", id: 3, tags: ["1", "b"] }],
  ['<|tool_call>call:save{text: "a, b}"}<turn|>', { text: "a, b}" }],
  ['<|tool_call>call:save{id:1,<|"|>first name<|"|>:<|"|>Åse<|"|>}<tool_call|>', { id: 1, "first name": "Åse" }],
  ['<|python_tag|>save.call(text="a")<|eom_id|>', { text: "a" }],
  [`<tool_call>save(text="""It's "so"\n\\tlong""")</tool_call>`, { text: `It's "so"\n\tlong` }],
  ['<tool_call>save({"id": 1})</tool_call>', { id: 1 }],
  ["<|tool_call_start|>[save(text='it's')]<|tool_call_end|>", undefined],
  ["<|tool_call_start|>[save('a')]<|tool_call_end|>", undefined],
  ["<|tool_call>call:save{text}<tool_call|>", undefined],
])("reads %j", (text, args) => {
  expect(read(text)).toEqual([["save", args]]);
});

test("Harmony's words before a call are kept, as reasoning and as text", async () => {
  const next = "<|end|><|start|>assistant<|channel|>commentary";
  const text = `<|channel|>analysis<|message|>Hm.${next}<|message|>Looking.${next} to=functions.now<|message|>{}`;
  expect(await streamed(text)).toMatchObject({
    reasoning: [{ text: "Hm." }],
    shown: { text: "Looking." },
    calls: [{ name: "now" }],
  });
});
