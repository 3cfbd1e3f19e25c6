import { expect, test } from "vitest";
import { KeepAliveFilter } from "./keep-alive.ts";

function progressIn(text, size) {
  const filter = new KeepAliveFilter();
  const bytes = new TextEncoder().encode(text);
  const count = Math.ceil(bytes.length / size);
  return Array.from({ length: count }, (_, at) =>
    filter.isProgress(bytes.subarray(at * size, (at + 1) * size)),
  );
}

test.each([
  [": wait\r\n\r\n", false],
  [`: ${"pad".repeat(1000)}\n\n`, false],
  ["\n  \n   ", false],
  ['event: ping\ndata: {"type": "ping"}\n\n', false],
  ["data: {}\n\ndata: ping\n\nretry: 5\n\n", false],
  ['data: {"choices":[{"delta":{"content":null,"tool_calls":[]}}]}\n\n', false],
  ['data: {"choices":[{"delta":{"content":" "}}]}\n\n', true],
  ['data: {"choices":[{"delta":{"content":": ping"}}]}\n\n', true],
  ['data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\n', true],
  ['data: {"choices":[{"delta":{}}],"prompt_progress":{"processed":9}}\n\n', true],
  ['data: {"type":"content_block_delta"}\n\n', true],
  [`data: {"candidates":"${"x".repeat(2000)}`, true],
  ['\n\n{"choices":', true],
])("%j is progress: %s, however it is split", (text, expected) => {
  for (const size of [1, 7, 10_000]) expect(progressIn(text, size).includes(true)).toBe(expected);
});
