import { expect, test } from "vitest";
import { CODING_PROMPTS } from "../samples/batch-prompts.ts";
import { CODING_TOOLS } from "../samples/coding-agent-tools.ts";
import { readPrompts, writePrompts } from "./read-prompts.ts";

const NAMES = CODING_TOOLS.map(({ name }) => name);
const read = (text) => readPrompts(text, NAMES);

test.each([
  "Read it, please -> read_file, git_diff\n\nHello",
  "Read it, please\tread_file git_diff\r\nHello\t",
  'Expected tools,Prompt\nread_file; git_diff,"Read it, please"\n,Hello',
])("reads %j", (text) => {
  expect(read(text).prompts).toEqual([
    { prompt: "Read it, please", expected: ["read_file", "git_diff"] },
    { prompt: "Hello", expected: [] },
  ]);
});

test.each([
  ["Hello\nRead it -> raed_file", "Line 2: 'raed_file' is not a tool"],
  ["Read it,read_file", "Line 1: This looks like CSV"],
  ["prompt,expected\n,read_file", "Line 2: This row has no prompt"],
  ['[{"prompt": "Hello"}]', "This looks like JSON"],
  ["Hello\n".repeat(1001), "at most 1,000"],
])("refuses bad input %#", (text, message) => {
  expect(read(text).error).toContain(message);
});

test("what is written is read back", () => {
  const awkward = ["a -> b", 'Two\n"lines"', "prompt"].map((prompt) => ({ prompt, expected: [] }));
  for (const prompts of [CODING_PROMPTS, awkward])
    expect(read(writePrompts(prompts))).toEqual({ ok: true, prompts, warnings: [] });
});

test("a line separator inside a prompt does not hide its arrow", () => {
  expect(read("Read\u2028it -> read_file").prompts).toEqual([
    { prompt: "Read\u2028it", expected: ["read_file"] },
  ]);
});

test.each([
  ["Hello\nRead it -> read_file\nQuestion, what changed? -> git_diff\nBye", 4],
  ["Question, what changed? -> git_diff\nRead it, please -> read_file", 2],
  ["Question, what changed?\nHello, you", 2],
  ["Request; be quick\nHello", 2],
  ["Hello there\nHow are you\nMessage\nBye", 4],
  ["Input\tread_file\nThe log\tgit_diff", 2],
  ["Read it -> read_file\nMessage, tool\nBye", 3],
])("no line of %j is lost to one that passes for a header", (text, count) => {
  expect(read(text).prompts).toHaveLength(count);
});

test.each(["Prompt\nHello", "id,question,my notes\n1,Hello,", "Our batch\n\nprompt;expected\nHello;"])(
  "%j is still a table",
  (text) => expect(read(text).prompts).toEqual([{ prompt: "Hello", expected: [] }]),
);
