import { expect, test } from "vitest";
import { leansOnEarlier } from "./follow-up.ts";

test.each([
  "yes, do it",
  "try again",
  "and the other file?",
  "what about Oslo?",
  "do the same for src/tax.ts",
  "make it shorter",
  "in French please",
  "that didn't work",
  "don't do that",
  "src/cart.ts",
  "Sí, hazlo",
  "👍",
  "",
  "<tool_response>\nNo such file\n</tool_response>",
])("%j leans on what came before", (message) => {
  expect(leansOnEarlier(message)).toBe(true);
});

test.each([
  "What is in notes/ideas.md?",
  "And what is in notes/ideas.md?",
  "ok, now list my meetings for tomorrow",
  "What time is it?",
  "Is it raining in Bergen?",
  "Remember that the launch moved to Friday",
  "Find the report and print it",
  "Try to find a cheap flight to Rome",
  "No idea how to bake bread, help me",
  "By the way, is that cafe open?",
  "Yes. Read notes/ideas.md",
  "weather in Oslo",
  "明天的天气怎么样",
])("%j is a request of its own", (message) => {
  expect(leansOnEarlier(message)).toBe(false);
});

test.each([
  ["Which city?", "San Francisco", true],
  ["Please provide your user ID.", "my user id is mia_li_3668", true],
  ["When should it start?\n- Monday\n- Friday", "Friday at noon", true],
  ["Do you want the short or the long report?", "I'd like the long report", true],
  ["Welche Datei soll ich lesen?", "die zweite bitte", true],
  ["Which file should I read?", "What is the capital of Peru?", false],
  ["Which file should I read?", "Book a table for two", false],
  ["Shall I go on?", "weather in Oslo", false],
  ["It is 14:05. Can I help with anything else?", "San Francisco weather", false],
  ["See https://example.com/?q=1 for details.", "San Francisco weather", false],
])("after %j, %j is an answer: %s", (reply, message, isAnswer) => {
  expect(leansOnEarlier(message, reply)).toBe(isAnswer);
});
