import { describe, expect, test } from "vitest";
import { listModels } from "./list-models.ts";
import { serve } from "./testing/ask.ts";

const apiKey = "sk-secret-0123456789";
const { signal } = new AbortController();

describe.each(["openai-compatible", "openai", "anthropic", "google"] as const)("%s", (kind) => {
  test("lists every page of models, sorted", async () => {
    const { model } = await serve(kind, [], { apiKey, models: ["e", "b", "a", "d", "c"] });
    expect(await listModels(model, { apiKey }, signal)).toEqual({
      ok: true,
      models: ["a", "b", "c", "d", "e"],
    });
  });

  test("reports a wrong key without repeating it", async () => {
    const { model } = await serve(kind, [], { apiKey: "another" });
    const list = await listModels(model, { apiKey }, signal);
    expect(list).toMatchObject({ ok: false, error: { code: "unauthorized" } });
    expect(JSON.stringify(list)).not.toContain(apiKey);
  });
});

test("says what is wrong with an address", async () => {
  const { model, close } = await serve("openai-compatible", []);
  const codeFor = async (server: typeof model) => {
    const list = await listModels(server, {}, signal);
    return list.ok ? undefined : list.error.code;
  };
  expect(await codeFor({ ...model, baseUrl: new URL(model.baseUrl).origin })).toBe("refused");
  expect(await codeFor({ ...model, provider: "google" })).toBe("bad-response");
  await close();
  expect(await codeFor(model)).toBe("unreachable");
});

test("rejects when it is stopped", async () => {
  const { model } = await serve("openai-compatible", []);
  const controller = new AbortController();
  const list = listModels(model, {}, controller.signal);
  controller.abort("stopped");
  await expect(list).rejects.toBe("stopped");
});
