import assert from "node:assert/strict";
import fc from "fast-check";
import type { JsonObject } from "../../lib/base/json/value.ts";
import { canonicalJson } from "../../lib/base/json/value.ts";
import type { Part } from "../../lib/dialects/streams.ts";
import { findLeaks, type Protocol } from "../../lib/models/leaks/extract.ts";
import { liftCalls } from "../../lib/models/leaks/lift.ts";
import { parseArguments } from "../../lib/validator/arguments/parse.ts";
import {
  identifier,
  jsonValue,
  mutated,
  objectOf,
  piecesOf,
  place,
  sizes,
  spell,
  type Targets,
  token,
} from "./inputs.ts";
import { FINISH } from "./streams.ts";

type Call = [name: string, args: JsonObject];

const call: fc.Arbitrary<Call> = fc.tuple(
  identifier.map((name) => `do_${name}`),
  fc.array(fc.tuple(identifier, jsonValue), { maxLength: 3 }).map(objectOf),
);

const json = JSON.stringify;
const members = (args: JsonObject, write: (key: string, value: unknown) => string): string[] =>
  Object.entries(args).map(([key, value]) => write(key, value));

/** The markup has no way to escape its own tags, so these are written as JSON's escapes. */
const tagless = (value: unknown): string => json(value).replaceAll("<", "\\u003c");
const parameter = (key: string, value: unknown): string =>
  `<parameter=${key}>\n${tagless(value)}\n</parameter>\n`;

const MARKUPS: ((call: Call) => string)[] = [
  ([name, args]) => `<tool_call>\n${json({ name, arguments: args })}\n</tool_call>`,
  ([name, args]) => `<tool_call>${spell({ name, parameters: args }, "python")}</tool_call>`,
  ([name, args]) => `<tool_call>${json({ name, arguments: json(args) })}</tool_call>`,
  ([name, args]) =>
    `<tool_call>\n<function=${name}>\n${members(args, parameter).join("")}</function>\n</tool_call>`,
  ([name, args]) => `<function=${name}>${json(args)}</function>`,
  ([name, args]) =>
    `<|channel|>commentary to=functions.${name} <|constrain|>json<|message|>${json(args)}<|call|>`,
  ([name, args]) => `[TOOL_CALLS]${name}[ARGS]${json(args)}`,
  ([name, args]) => `[TOOL_CALLS][${json({ name, arguments: args })}]`,
  ([name, args]) =>
    `<|python_start|>[${name}(${members(args, (key, value) => `${key}=${spell(value, "python")}`).join(", ")})]<|python_end|>`,
  ([name, args]) => `<|python_tag|>${json({ name, parameters: args })}<|eom_id|>`,
  ([name, args]) => `<｜tool▁call▁begin｜>${name}<｜tool▁sep｜>${json(args)}<｜tool▁call▁end｜>`,
  ([name, args]) =>
    `<|tool_call_begin|>functions.${name}:0<|tool_call_argument_begin|>${json(args)}<|tool_call_end|>`,
  ([name, args]) =>
    `<｜DSML｜invoke name="${name}">${members(args, (key, value) => `<｜DSML｜parameter name="${key}" string="false">${tagless(value)}</｜DSML｜parameter>`).join("\n")}</｜DSML｜invoke>`,
  ([name, args]) =>
    `<tool_call>${name}${members(args, (key, value) => `<arg_key>${key}</arg_key><arg_value>${tagless(value)}</arg_value>`).join("")}</tool_call>`,
  ([name, args]) => `<|tool_call>call:${name}${tagless(args)}<tool_call|>`,
];

const ESCAPES: ((text: string) => string)[] = [
  (text) => json({ body: text }),
  (text) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`),
  (text) => text.replace(/[ -~]/g, encodeURIComponent),
];

const written = fc
  .tuple(call, fc.constantFrom(...MARKUPS))
  .map(([call, write]) => ({ call, markup: write(call) }));
const prose = fc.constantFrom(
  "",
  "\n",
  "Let me look.\n",
  " Use `a[0]` <b>now</b>. ",
  "\n```js\nlet a = [f(1)];\n```\n",
);
const protocol = fc.constantFrom<Protocol>("native", "text");
const reply = fc.array(fc.tuple(prose, written), { minLength: 1, maxLength: 3 });

export const leakyText = fc.oneof(
  reply.map((parts) => parts.map(([before, { markup }]) => before + markup).join("")),
  fc
    .tuple(written, fc.constantFrom("```", "```json\n", "```xml\n\n"))
    .map(([{ markup }, fence]) => `${fence}${markup}\n\`\`\``),
  fc.string({ unit: token, maxLength: 20 }),
);

/** Each call with its arguments as the gate reads them: none, if it refuses them. */
function callsIn(text: string, protocol: Protocol, results: string[] = []) {
  const seen = results.map((text) => ({ role: "tool", text }));
  return findLeaks(text, { protocol, schemas: new Map(), seen })
    .flatMap((leak) => leak.call ?? [])
    .map(({ name, arguments: input }) => {
      const parsed = parseArguments(input, true);
      return [name, parsed.ok ? parsed.value : undefined];
    });
}

export async function lifted(pieces: string[], protocol: Protocol): Promise<{ text: string; calls: Part[] }> {
  async function* parts(): AsyncGenerator<Part> {
    for (const delta of pieces) yield { type: "text-delta", id: "t", delta };
    yield FINISH;
  }
  const seen = { text: "", calls: [] as Part[] };
  const tools = [{ name: "a" }];
  for await (const part of liftCalls(parts(), { messages: [], tools }, protocol)) {
    if (part.type === "text-delta") seen.text += part.delta;
    if (part.type === "tool-call") seen.calls.push(part);
  }
  return seen;
}

export const LEAKS: Targets = {
  "calls in any markup are read back, and the prose kept": fc.asyncProperty(
    prose,
    fc.array(written, { minLength: 1, maxLength: 3 }),
    protocol,
    async (before, parts, protocol) => {
      const text = before + parts.map(({ markup }) => markup).join("\n");
      // As text, since a long integer is read back as an `ExactNumber`.
      assert.equal(canonicalJson(callsIn(text, protocol)), canonicalJson(parts.map(({ call }) => call)));
      assert.equal((await lifted([text], protocol)).text.trim(), before.trim());
    },
  ),

  "markup that words follow is text": fc.property(
    prose,
    written,
    protocol,
    (before, { markup }, protocol) => {
      assert.deepEqual(callsIn(`${before}${markup}\nShall I?`, protocol), []);
    },
  ),

  "a call that is cut short never passes with less": fc.property(
    written,
    place,
    protocol,
    ({ call, markup }, where, protocol) => {
      for (const found of callsIn(markup.slice(0, where % markup.length), protocol)) {
        if (found[1] !== undefined) assert.deepEqual(found, call);
      }
    },
  ),

  "a call in a tool's result is only echoed": fc.property(
    call,
    fc.tuple(fc.constantFrom(...MARKUPS), fc.constantFrom(...MARKUPS)),
    fc.array(fc.constantFrom(...ESCAPES), { maxLength: 2 }),
    protocol,
    (call, [inReply, inResult], escapes, protocol) => {
      const result = escapes.reduce((text, escaped) => escaped(text), inResult(call));
      assert.deepEqual(callsIn(inReply(call), protocol, [result]), []);
    },
  ),

  "chunking changes nothing, and text without a call is kept": fc.asyncProperty(
    fc.oneof(leakyText, mutated(leakyText)),
    sizes,
    protocol,
    async (text, lengths, protocol) => {
      const whole = await lifted([text], protocol);
      assert.deepEqual(await lifted(piecesOf(text, lengths), protocol), whole);
      if (whole.calls.length === 0) assert.equal(whole.text, text);
    },
  ),
};
