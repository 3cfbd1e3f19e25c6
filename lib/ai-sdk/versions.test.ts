import { describe, expect, it } from "vitest";
import * as z from "zod";
import { readMessages } from "../conversation/follow.ts";
import { withToolgate } from "./index.ts";
import { call, SDK_6, SDK_7, text } from "./testing/scripted-model.ts";

const BYTES = { type: "data", data: new Uint8Array([137, 80, 78, 71]) };
const INTERRUPTED = { unified: "interrupted", raw: undefined };
const source = (id) => ({ type: "source", sourceType: "url", id, url: `https://example.com/${id}` });
const cited = (words, id) => ({
  ...text(words),
  citations: [{ source: source(id), startIndex: 0, endIndex: words.length }],
});

function toolkit(toModelOutput) {
  const ran = [];
  const execute = (input) => ran.push(input);
  const inputSchema = z.object({ order_id: z.string().optional() });
  return { ran, tools: { get_order: SDK_7.tool({ inputSchema, execute, toModelOutput }) } };
}

it.each([
  ["v3", SDK_6],
  ["v4", SDK_7],
])("a %s model keeps its version", (version, { scriptedModel }) => {
  expect(withToolgate(scriptedModel()).specificationVersion).toBe(version);
});

describe.each(["generateText", "streamText"])("%s of AI SDK 7", (way) => {
  const run = (model, settings) => SDK_7[way]({ model, prompt: "Go", ...toolkit(), ...settings });
  const guarded = (...replies) => withToolgate(SDK_7.scriptedModel(...replies));

  it("takes a model of AI SDK 6, as the SDK does", async () => {
    const { tools, ran } = toolkit();
    await run(withToolgate(SDK_6.scriptedModel([call("get_ordr")], [call("get_order")])), { tools });
    expect(ran).toEqual([{}]);
  });

  it("passes on the parts that 7 added, and their metadata", async () => {
    const providerMetadata = { provider: { id: "1" } };
    const content = [
      { type: "custom", kind: "provider.note", providerMetadata },
      { type: "reasoning-file", mediaType: "image/png", data: BYTES, providerMetadata },
      { type: "file", mediaType: "image/png", data: BYTES },
      source("a"),
      // The end of the first could begin a call's markup, so it is held back.
      cited("It runs `ls`", "a"),
      cited(" and no more.", "b"),
      call("get_order"),
    ];
    const replies = [{ content, providerMetadata }];
    const seen = (steps) =>
      steps.map((step) => [step.content, step.finishReason, step.providerMetadata, step.response.messages]);
    const steps = await run(guarded(...replies));
    expect(seen(steps)).toEqual(seen(await run(SDK_7.scriptedModel(...replies))));
    expect(steps[0].content.flatMap(({ citations = [] }) => citations)).toHaveLength(2);
  });

  it("keeps a citation on its words after a retry", async () => {
    const [step] = await run(guarded([text("Looking."), call("get_ordr")], [cited("It shipped.", "a")]));
    const { text: words, citations } = step.content.at(-1);
    expect(words.slice(citations[0].startIndex, citations[0].endIndex)).toBe("It shipped.");
  });

  it("passes on interrupted text, and runs no call of an interrupted reply", async () => {
    const [step] = await run(guarded({ content: [text("It was")], finishReason: INTERRUPTED }));
    expect([step.text, step.finishReason]).toEqual(["It was", "interrupted"]);

    const model = guarded({ content: [call("get_ordr")], finishReason: INTERRUPTED }, [call("get_order")]);
    const { tools, ran } = toolkit();
    await expect(run(model, { tools })).rejects.toMatchObject({ reason: "model-error" });
    expect(ran).toEqual([]);
  });

  const file = (data) => ({ type: "file", mediaType: "image/png", data });
  const result = (...value) => ({ output: { type: "content", value } });
  it.each([
    ["no sign of it", {}, false],
    ["a result that has only other text", result(text("Nothing")), false],
    ["a note of the provider's", { part: { type: "custom", kind: "anthropic.fallback" } }, false],
    ["a result's text beside a file", result(text("See ord_48213"), file(BYTES)), true],
    ["a file in a result", result(file(BYTES)), true],
    ["a provider's file in a result", result(file({ type: "reference", reference: { openai: "f" } })), true],
    ["a user's file", { attached: file({ type: "text", text: "An invoice" }) }, true],
    ["compacted history", { part: { type: "custom", kind: "openai.compaction" } }, true],
  ])("judges an id after %s", async (_, { output, part, attached }, passes) => {
    const { tools, ran } = toolkit(output && (() => output));
    const messages = [{ role: "user", content: [text("Find my order"), attached].filter(Boolean) }];
    const first = [part, call("get_order")].filter(Boolean);
    await run(guarded(first, [call("get_order", { order_id: "ord_48213" })]), {
      tools,
      messages,
      prompt: undefined,
    });
    expect(ran).toHaveLength(passes ? 2 : 1);
  });
});

it("passes on a ping, the effort of reasoning and the text to parse", async () => {
  const model = SDK_7.scriptedModel([{ type: "ping" }, call("nope")], [], {
    content: [text("A draft")],
    structuredOutputText: "{}",
  });
  const request = {
    prompt: [],
    tools: [{ type: "function", name: "a", inputSchema: {} }],
    reasoning: "high",
  };
  const types = [];
  for await (const { type } of (await withToolgate(model).doStream(request)).stream) types.push(type);
  expect(types).toEqual(["stream-start", "ping", "finish"]);
  expect(model.doStreamCalls.map(({ reasoning }) => reasoning)).toEqual(["high", "high"]);
  expect((await withToolgate(model).doGenerate(request)).structuredOutputText).toBe("{}");
});

it.each([
  [{ type: "file", mediaType: "image/png", data: { type: "data", data: new Uint8Array(100_000) } }],
  [{ type: "image-url", url: "https://example.com/a.png" }],
  [{ type: "file-id", fileId: "file_1" }],
])("a result's $type is an attachment, whose bytes are no text", (part) => {
  const content = [{ type: "tool-result", toolCallId: "a", output: { type: "content", value: [part] } }];
  const [{ text, attachments }] = readMessages([{ role: "tool", content }]);
  expect([attachments, text.length < 100]).toEqual([[part.type], true]);
});
