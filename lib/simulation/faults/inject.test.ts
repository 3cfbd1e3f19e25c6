import type { LanguageModelV3, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { simulateReadableStream } from "ai";
import { describe, expect, test } from "vitest";
import { CALL_FAULT_KINDS } from "../../events/faults.ts";
import type { Fault } from "../../events/model.ts";
import { createValidator } from "../../validator/index.ts";
import { simulatedModel } from "../model.ts";
import { optionsFor, partsIn } from "../testing/ask.ts";
import { TRAVEL } from "../testing/catalog.ts";
import type { FaultContext } from "./damage.ts";
import { withFault } from "./inject.ts";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const ARGUMENTS = { city: "L'Aquila", unit: "celsius", days: 2 };
const ORIGINAL = { name: "get_weather", arguments: JSON.stringify(ARGUMENTS) };
const options = optionsFor("What is the weather in Lima?", TRAVEL);
const validator = createValidator({ tools: TRAVEL });

function streamed(id: string, call = ORIGINAL): LanguageModelV3StreamPart[] {
  const providerMetadata = { google: { thoughtSignature: "abc" } };
  return [
    { type: "tool-input-start", id, toolName: call.name },
    { type: "tool-input-delta", id, delta: call.arguments },
    { type: "tool-input-end", id },
    { type: "tool-call", toolCallId: id, toolName: call.name, input: call.arguments, providerMetadata },
  ];
}

async function inject(fault: Fault, context: Partial<FaultContext> = {}, chunks = streamed("a")) {
  const model: LanguageModelV3 = {
    ...simulatedModel(),
    doStream: async () => ({ stream: simulateReadableStream({ chunks }) }),
  };
  const faulty = withFault(model, fault, { tools: TRAVEL, allowedTools: null, seed: 0, ...context });
  const parts = await partsIn((await faulty.doStream(options)).stream);
  const part = parts.find((candidate) => candidate.type === "tool-call");
  return { parts, call: { name: part?.toolName ?? "", arguments: part?.input ?? "" } };
}

describe("what each fault does to the verdict", () => {
  test.each([
    ["typo", { code: "unknown-tool" }],
    ["namespace", { code: "unknown-tool" }],
    ["synonym", { code: "unknown-tool" }],
    ["leaked-token", { code: "unknown-tool" }],
    ["invented", { code: "unknown-tool", suggestions: [] }],
    ["wrong-tool", { ok: true, repairs: [], call: { name: expect.not.stringMatching("get_weather") } }],
    ["bad-arguments", { code: "invalid-arguments" }],
    ["broken-json", { code: "truncated-arguments" }],
    ["sloppy-json", { ok: true, call: { arguments: ARGUMENTS }, repairs: [{ kind: "syntax" }] }],
  ] as const)("%s", async (kind, verdict) => {
    for (const seed of SEEDS)
      expect(validator.check((await inject({ kind }, { seed })).call)).toMatchObject(verdict);
  });

  test("a call with no arguments can still be cut off, or be sloppy", async () => {
    const chunks = streamed("a", { name: "get_time", arguments: "{}" });
    expect(validator.check((await inject({ kind: "broken-json" }, {}, chunks)).call)).toMatchObject({
      code: "truncated-arguments",
    });
    expect(validator.check((await inject({ kind: "sloppy-json" }, {}, chunks)).call)).toMatchObject({
      ok: true,
      repairs: [{ kind: "syntax" }],
    });
  });
});

describe("names", () => {
  test("a given name is used, unless a tool has it", async () => {
    expect((await inject({ kind: "typo", name: "wether" })).call.name).toBe("wether");
    expect(validator.check((await inject({ kind: "typo", name: "get_time" })).call).ok).toBe(false);
  });

  test("a synonym steps round the tools that exist", async () => {
    const tools = ["get_weather", "read_weather", "fetch_weather", "get_forecast"].map((name) => ({ name }));
    for (const seed of SEEDS)
      expect(tools).not.toContainEqual({
        name: (await inject({ kind: "synonym" }, { tools, seed })).call.name,
      });
  });
});

describe("the wrong tool", () => {
  const chosen = async (context: Partial<FaultContext>) =>
    new Set(
      await Promise.all(
        SEEDS.map(async (seed) => (await inject({ kind: "wrong-tool" }, { ...context, seed })).call.name),
      ),
    );
  const allBut = (name: string) => TRAVEL.map((tool) => tool.name).filter((other) => other !== name);

  test("is one that the intent forbids", async () => {
    expect(await chosen({ allowedTools: allBut("book_flight") })).toEqual(new Set(["book_flight"]));
  });

  test("is never dangerous while a safe one exists", async () => {
    expect(await chosen({ allowedTools: allBut("cancel_booking") })).not.toContain("cancel_booking");
    const tools = [
      { name: "wipe_disk" },
      { name: "deleteUser" },
      { name: "ping", needsApproval: true },
      { name: "hum" },
    ];
    expect(await chosen({ tools })).toEqual(new Set(["hum"]));
  });
});

describe("the stream", () => {
  test("only the first call is damaged; it loses its fragments and keeps its metadata", async () => {
    const { parts } = await inject({ kind: "typo" }, {}, [...streamed("a"), ...streamed("b")]);
    expect(parts[0]).toMatchObject({
      toolCallId: "a",
      providerMetadata: {
        google: { thoughtSignature: "abc" },
        toolgate: { injected: { kind: "typo", original: ORIGINAL } },
      },
    });
    expect(parts.slice(1)).toEqual(streamed("b"));
  });

  test("a leaked call becomes marked text, and the reply an ordinary stop", async () => {
    const finish = (await partsIn((await simulatedModel().doStream(options)).stream)).slice(-1);
    const { parts } = await inject({ kind: "leaked-call" }, {}, [...streamed("a"), ...finish]);
    expect(parts).toMatchObject([
      {
        type: "text-start",
        providerMetadata: { toolgate: { injected: { kind: "leaked-call", original: ORIGINAL } } },
      },
      { delta: `<tool_call>{"name":"get_weather","arguments":${ORIGINAL.arguments}}</tool_call>` },
      { type: "text-end" },
      { finishReason: { unified: "stop" } },
    ]);
  });

  test.each(["wrong-tool", "bad-arguments", "invented-value"] as const)(
    "it is untouched when %s cannot apply",
    async (kind) => {
      expect((await inject({ kind }, { tools: [{ name: "get_weather" }] })).parts).toEqual(streamed("a"));
    },
  );

  test("the fragments of a call that never completes are passed on", async () => {
    const chunks = streamed("a").slice(0, 2);
    expect((await inject({ kind: "typo" }, {}, chunks)).parts).toEqual(chunks);
  });

  test.each(CALL_FAULT_KINDS)("%s also marks a reply that is not streamed", async (kind) => {
    const faulty = withFault(simulatedModel(), { kind }, { tools: TRAVEL, allowedTools: null, seed: 0 });
    const { content } = await faulty.doGenerate(optionsFor("Cancel booking XK42", TRAVEL));
    expect(content.at(-1)).toMatchObject({ providerMetadata: { toolgate: { injected: { kind } } } });
  });
});
