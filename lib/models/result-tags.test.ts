import { expect, test } from "vitest";
import { withoutResultTags } from "./result-tags.ts";

const CALL = '<tool_call>[{"name": "f", "arguments": {}}]</tool_call>';

test.each([
  [`<tool_response>\n${CALL}`, CALL],
  [` <tool_response>Sorry.</tool_response>\n${CALL}`, `Sorry.\n${CALL}`],
  [`${CALL}<tool_response>{"sent": true}</tool_response> It is sent.`, CALL],
  ["<tool_response>\n", ""],
  ["It ends in </tool_response> or <tool_res", "It ends in </tool_response> or <tool_res"],
  ["<tool", "<tool"],
])("%j is read as %j, however it is cut", async (text, expected) => {
  for (const pieces of [[text], [...text]]) {
    const parts = [...pieces.map((delta) => ({ type: "text-delta", id: "0", delta })), { type: "text-end" }];
    let read = "";
    for await (const { delta = "" } of withoutResultTags(parts)) read += delta;
    expect(read).toBe(expected);
  }
});
