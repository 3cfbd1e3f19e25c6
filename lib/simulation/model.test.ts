import { generateText } from "ai";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { simulatedModel } from "./model.ts";
import { firstReply, optionsFor, partsIn } from "./testing/ask.ts";
import { TRAVEL } from "./testing/catalog.ts";

describe("as a language model", () => {
  const options = optionsFor("What is the weather in Lima?", TRAVEL);

  test("it streams its reasoning word by word, then its call and an estimate of usage", async () => {
    const parts = await partsIn((await simulatedModel().doStream(options)).stream);
    const words = parts.flatMap((part) => (part.type === "reasoning-delta" ? part.delta : []));
    const { content } = await simulatedModel().doGenerate(options);
    expect(words.length).toBeGreaterThan(3);
    expect([{ type: "reasoning", text: words.join("") }, parts.at(-2)]).toEqual(content);
    expect(parts.at(-1)).toMatchObject({
      finishReason: { unified: "tool-calls" },
      usage: { inputTokens: { total: expect.any(Number) } },
      providerMetadata: { toolgate: { estimated: true } },
    });
  });

  test("an abort ends a paced stream", async () => {
    const controller = new AbortController();
    const { stream } = await simulatedModel({ paceMs: 600_000 }).doStream({
      ...options,
      abortSignal: controller.signal,
    });
    const reading = partsIn(stream);
    setTimeout(() => controller.abort());
    await expect(reading).rejects.toMatchObject({ name: "AbortError" });
  });

  test("the AI SDK can drive it", async () => {
    expect((await generateText({ model: simulatedModel(), prompt: "What can you do?" })).text).toBe(
      "I have no tools here.",
    );
  });

  test("it replies to any text with any schema, and always in the same way", async () => {
    const keyword = fc.constantFrom(
      "type",
      "enum",
      "items",
      "$ref",
      "anyOf",
      "default",
      "required",
      "properties",
    );
    const schema = fc.dictionary(keyword, fc.jsonValue({ maxDepth: 2 }));
    const property = fc.asyncProperty(fc.string({ unit: "grapheme" }), schema, async (text, value) => {
      const tools = [{ name: "do_it", parameters: { properties: { value }, required: ["value"] } }];
      const reply = await firstReply(`call do_it ${text}`, tools);
      expect(reply.calls[0]?.name).toMatch(/^do_it/);
      expect(await firstReply(`call do_it ${text}`, tools)).toEqual(reply);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("its first reply", () => {
  test.each([
    ["Get the weather in Lima and calculate 2 + 2", ["get_weather", "calculate"]],
    ["Read a.md, b.md and c.md", ["read_file", "read_file", "read_file"]],
    ["Email a@x.org and b@x.org saying hi", ["send_email"]],
    ["Search the files for 'salt and read file, then pepper'", ["search_files"]],
    ["Get the weather in Lima, then book a flight", ["get_weather"]],
    ["call foo_bar", ["foo_bar"]],
    ["Water the plants", ["water_plants"]],
    ["Use the teleport tool to get the weather", ["teleport"]],
    ["Use the booking_id XK42 and cancel the booking", ["cancel_booking"]],
  ])("to '%s' calls %j", async (request, names) => {
    expect((await firstReply(request, TRAVEL)).calls.map(({ name }) => name)).toEqual(names);
  });

  test("lists the tools when asked what it can do", async () => {
    const { text } = await firstReply("What can you do?", TRAVEL);
    for (const { name } of TRAVEL) expect(text).toContain(`- \`${name}\``);
  });
});
