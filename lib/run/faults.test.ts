import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { connectModel } from "../models/connect.ts";
import { askModel } from "../models/step.ts";
import { chatChunk } from "../models/testing/chat-dialect.ts";
import { object } from "../validator/testing/fixtures.ts";
import { calling, DONE, fates, play, resultsIn, scriptedProvider } from "./testing/scripted.ts";

const FAULTS = readFileSync(new URL("testing/faults.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const OSLO = { city: "Oslo" };
const ROME = { city: "Rome" };
const WEATHER = [{ name: "get_weather", schema: object({ city: "string" }) }];

const catalogOf = (tools) => ({ tools: tools.map(({ name, schema }) => ({ name, parameters: schema })) });
const callIn = ({ id, function: called }) => ({ id, ...called });
const ranWith = ({ attempts }) =>
  attempts.filter(({ outcome }) => outcome).map(({ verdict }) => verdict.call.arguments);
const callsIn = (messages) => messages.flatMap((message) => message.tool_calls ?? []);

const playArguments = ({ schema, arguments: text }) =>
  play(catalogOf([{ name: "tool", schema }]), [calling("tool", text), DONE]);

/** The call runs once, with these arguments and after these kinds of repair. */
const runsWith =
  (args, ...repairs) =>
  async (input) => {
    const run = await playArguments(input);
    expect(ranWith(run)).toEqual([args]);
    expect([...new Set(run.attempts[0].verdict.repairs.map(({ kind }) => kind))]).toEqual(repairs);
  };

/** The call does not run, and the model is told these things in this order. */
const isTold =
  (...phrases) =>
  async (input) => {
    const run = await playArguments(input);
    expect(fates(run)).toEqual(["call-rejected"]);
    const [feedback] = resultsIn(run.sent[1]);
    const places = phrases.map((phrase) => feedback.indexOf(phrase));
    expect(places, feedback).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  };

async function isExtracted({ text, tools }) {
  const run = await play(catalogOf(tools), [{ text }, DONE]);
  expect(ranWith(run)).toEqual([OSLO]);
  expect(run.timeline.steps[0].text).toBe("");
}

async function isExtractedOnlyAlone({ text, tools }) {
  const run = await play(catalogOf(tools), [{ text }]);
  expect([run.attempts, run.timeline.steps[0].text]).toEqual([[], text]);
  await isExtracted({ text: text.split("\n").at(-1), tools });
}

/** Each call runs, and is answered under an id of its own. */
const arrivesAs =
  (...args) =>
  async ({ message, chunks }) => {
    const deltas = message?.tool_calls.map((call, index) => chatChunk({ tool_calls: [{ index, ...call }] }));
    const run = await play(catalogOf(WEATHER), [{ chunks: chunks ?? deltas }, DONE]);
    expect(ranWith(run)).toEqual(args);
    expect(new Set(run.sent[1].flatMap((sent) => sent.tool_call_id || [])).size).toBe(args.length);
  };

/** The loop writes its own history, so a damaged one is given to its model step. The server must accept it. */
const isReplayed =
  (check) =>
  async ({ messages: given, provider: kind }) => {
    const server = await scriptedProvider([DONE], { kind });
    const messages = given.map(({ role, content, tool_calls = [], tool_call_id: callId }) => ({
      role,
      text: content ?? "",
      calls: tool_calls.map(callIn),
      callId,
      isError: false,
    }));
    const reply = await askModel({
      ...catalogOf(WEATHER),
      model: connectModel(server.model, {}),
      system: "",
      messages,
      signal: new AbortController().signal,
    });
    expect(reply).toMatchObject({ ok: true, text: "Done." });
    const sent = server.requests[0].body.messages;
    check({ calls: callsIn(sent).map(callIn), results: resultsIn(sent) });
  };

const isStopped =
  (rightTool) =>
  async ({ tools, calls }) => {
    const run = await play(
      catalogOf(tools),
      calls.map((call) => ({ calls: [callIn(call)] })),
    );
    expect(resultsIn(run.sent[1])[0]).toContain(rightTool);
    expect(run.attempts).toHaveLength(3);
    expect(run.end).toMatchObject({ status: "failed", reason: "repeated-failure" });
  };

/** By kind, and then by line, what the `right` field asks for. */
const HANDLING = {
  "malformed-json": {
    "fault-01": runsWith({ path: "a.py", range: [1, 20] }, "syntax"),
    "fault-02": runsWith(OSLO, "syntax"),
  },
  "over-repair": { "fault-04": runsWith({ query: "who's there" }) },
  "concatenated-json": { "fault-05": runsWith(OSLO, "syntax") },
  "truncated-json": { "fault-06": isTold("cut off", "not run", "smaller") },
  "double-encoded": { "fault-07": runsWith({ edits: [{ old: "x", new: "y" }] }, "decoded") },
  "empty-arguments": { "fault-09": runsWith({}), "fault-11": isTold("missing required parameter 'query'") },
  "number-as-string": { "fault-12": runsWith({ command: "ls", tail: 10 }, "converted") },
  "string-as-number": { "fault-15": runsWith({ code: "1.50" }, "converted") },
  "wrong-parameter-name": {
    "fault-16": isTold(
      "'file'. Did you mean 'path'",
      "'old_text'. Did you mean 'oldText'",
      "'new_text'. Did you mean 'newText'",
    ),
    "fault-17": isTold(
      "'old_string'. Did you mean 'old'",
      "'new_string'. Did you mean 'new'",
      "missing required",
    ),
  },
  "null-for-optional": { "fault-19": runsWith({ fact: "likes tea" }, "dropped-null") },
  "leaked-hermes": { "fault-20": isExtracted },
  "leaked-qwen-xml": { "fault-21": isExtracted },
  "leaked-harmony": { "fault-22": isExtracted },
  "leaked-mistral": { "fault-24": isExtracted },
  "leaked-pythonic": { "fault-25": isExtractedOnlyAlone },
  "missing-id": { "fault-26": arrivesAs(OSLO) },
  "duplicate-id": { "fault-27": arrivesAs(OSLO, ROME) },
  "stream-index": { "fault-28": arrivesAs(OSLO), "fault-29": arrivesAs(OSLO, ROME) },
  "stream-repeated-name": { "fault-31": arrivesAs(OSLO) },
  "history-invalid-name": {
    "fault-32": isReplayed(({ results }) => expect(results).toEqual(["unknown tool"])),
    "fault-33": isReplayed(({ calls }) =>
      expect(calls).toMatchObject([{ name: "get_weather", arguments: JSON.stringify(OSLO) }]),
    ),
  },
  "history-malformed-arguments": {
    "fault-34": isReplayed(({ results }) =>
      expect(results).toEqual([expect.stringContaining("invalid JSON")]),
    ),
  },
  "history-orphan-result": { "fault-35": isReplayed(({ results }) => expect(results).toEqual([])) },
  "history-missing-result": {
    "fault-36": isReplayed(({ results }) => expect(results).toEqual([expect.stringContaining("no result")])),
  },
  "history-foreign-id": {
    "fault-37": isReplayed(({ calls }) => expect(calls[0].id).toMatch(/^[a-zA-Z0-9]{9}$/)),
  },
  "repeated-failing-call": { "fault-38": isStopped("terminal") },
};

test.each(FAULTS)("$id, $kind: $right", async ({ id, kind, input }) => {
  const handling = HANDLING[kind]?.[id];
  expect(handling, "Say in HANDLING what should become of this line").toBeDefined();
  await handling(input);
});

describe("other inputs of the same kinds", () => {
  const strings = { type: "array", items: { type: "string" } };

  test.each([
    ["malformed-json", { "a?": "string" }, "{'a': unquoted}", isTold("not valid JSON")],
    [
      "over-repair",
      { a: "string" },
      `{"a": "{'b': None,} // \\\\n"}`,
      runsWith({ a: "{'b': None,} // \\n" }),
    ],
    ["concatenated-json", { a: "number" }, '{"a":1} {"a": 1}\n{"a":1}', runsWith({ a: 1 }, "syntax")],
    ["concatenated-json", { a: "number" }, '{"a":1}{"a":2}', isTold("one call for each")],
    ["truncated-json", { a: strings }, '{"a": ["whole"]', isTold("cut off")],
    [
      "double-encoded",
      { a: "string", b: strings },
      '{"a": "[]", "b": "[]"}',
      runsWith({ a: "[]", b: [] }, "decoded"),
    ],
    ["double-encoded", { a: strings }, '{"a": "[{}]"}', isTold("/a/0: expected string")],
    ["empty-arguments", { a: "string" }, " ", isTold("missing required parameter 'a'")],
    ["number-as-string", { a: "integer" }, '{"a": "9007199254740993"}', isTold("expected integer")],
    [
      "string-as-number",
      { a: strings },
      '{"a": [9007199254740993, 2.0]}',
      runsWith({ a: ["9007199254740993", "2.0"] }, "converted"),
    ],
    [
      "wrong-parameter-name",
      { filePath: "string", command: "string" },
      '{"path": "a", "cmd": "b"}',
      isTold("'filePath'?", "'command'?"),
    ],
    [
      "null-for-optional",
      { a: "string", "b?": "string" },
      '{"a": null, "b": null}',
      isTold("/a: expected string, got null"),
    ],
    ["null-for-optional", { "a?": { type: ["string", "null"] } }, '{"a": null}', runsWith({ a: null })],
  ])("%s: %j given %s", (_, properties, text, handling) =>
    handling({ schema: object(properties), arguments: text }),
  );
});
