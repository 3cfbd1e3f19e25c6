import { expect, test } from "vitest";
import { suggestModel } from "./suggest-model.ts";

test.each([
  ["gpt-5.10-mini", ["babbage-002", "gpt-4.1-mini", "gpt-5-mini", "gpt-5.10-mini", "gpt-5.4-mini", "gpt-6"]],
  ["claude-haiku-4-5-20251001", ["claude-haiku-4-20250101", "claude-haiku-4-5-20251001", "claude-opus-5"]],
  ["gemini-3-flash", ["gemini-2.5-flash", "gemini-3-flash", "gemini-3-flash-image"]],
  ["openai/gpt-5-mini", ["acme/tiny", "openai/gpt-5-mini"]],
  ["qwen3:8b", ["nomic-embed-text", "qwen3:8b"]],
  [undefined, ["nomic-embed-text"]],
])("suggests %s", (expected, models) => {
  expect(suggestModel(models)).toBe(expected);
});
