import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../../base/limits.ts";
import { topicVector } from "../../models/testing/embeddings-server.ts";
import { createValidator } from "../index.ts";
import { PREPARED_TEXTS } from "./embeddings.ts";
import { requestIn } from "./request.ts";

const tools = ["git_commit", "git_push", "git_diff", "get_time"].map((name) => ({ name }));
const rule = (name, ...examples) => ({ name, examples, allowedTools: [`g*_${name}`] });
const intents = [
  rule("commit", "Commit these changes", "Save my work in a commit", "Commit it, but don't push"),
  rule("push", "Push the branch", "Send my commits to origin", "Publish this branch"),
  rule("diff", "Show me the diff", "What changed since yesterday?", "Which files did I modify?"),
  { name: "time", patterns: ["what time"], allowedTools: ["get_time"] },
];
const TOPICS = [
  ["commit", "snapshot"],
  ["push", "publish", "send", "upload"],
  ["diff", "changed", "modify", "delta"],
];
const embedder = () => vi.fn(async (texts) => texts.map((text) => topicVector(text, TOPICS)));
const byMeaning = (embed, more = {}) =>
  createValidator(
    { tools, intents, ...more, policy: { intentMatcher: "meaning", ...more.policy } },
    { embed },
  );
const chat = (...texts) => texts.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));

describe.each(["words", "meaning"])("by %s", (intentMatcher) => {
  async function explain(message, rules = intents, policy = {}) {
    const validator = createValidator(
      { tools, intents: rules, policy: { intentMatcher, ...policy } },
      { embed: embedder() },
    );
    await validator.prepare(message);
    return validator.explainIntent(message);
  }

  test.each([
    ["could you commit the README?", "commit"],
    ["please push it", "push"],
    ["Can you show me a picture of a cat?", null],
    ["don't commit", null],
    ["no need to push, just show the diff", "diff"],
    ["Push the branch without committing", "push"],
    ["Don't forget to commit", "commit"],
    ["same for the commit", null],
    ["src/commit.ts", null],
    ["", null],
  ])("%j gets %s", async (message, intent) => {
    expect((await explain(message)).intent).toBe(intent);
  });

  test("the explanation has each rule's score, best first, and the nearest example", async () => {
    const { scores, threshold, ...rest } = await explain("now push the branch");
    expect(rest).toEqual({
      intent: "push",
      allowedTools: ["git_push"],
      by: "example",
      matcher: intentMatcher,
    });
    expect(scores.map(({ score }) => score > threshold)).toEqual([true, false, false]);
    expect(scores[0]).toMatchObject({ name: "push", nearest: "Push the branch" });
    const raised = await explain("now push the branch", intents, { exampleThreshold: scores[0].score });
    expect(raised.intent).toBeNull();
  });

  test("a pattern wins over any example", async () => {
    expect(await explain("Push the branch, what time is it")).toMatchObject({
      intent: "time",
      by: "pattern",
      pattern: "what time",
    });
  });

  test("an example lands on its own rule, however unlike the others it is", async () => {
    for (const message of ["Push the branch!", "don't commit", "https://example.com"]) {
      const odd = rule("odd", ...Array.from({ length: 30 }, (_, at) => `water plant ${at}`), message);
      expect((await explain(message.toUpperCase(), [...intents, odd])).scores[0]).toEqual({
        name: "odd",
        score: 1,
        nearest: message,
      });
    }
  });

  test("a rule of refusals gets refusals, and not what they refuse", async () => {
    const rules = [rule("hold", "Don't push anything", "Do not push yet")];
    expect((await explain("please don't push", rules)).intent).toBe("hold");
    expect((await explain("push anything", rules)).intent).toBeNull();
  });
});

test.each([
  ["Run the tests but don't push", "Run the tests but"],
  ["Instead of committing, show the diff", "Instead , show the diff"],
  ["I don't want a refund. Where is my parcel?", "Where is my parcel?"],
  ["skip the tests and push", "push"],
  ["Don't touch src/a.ts, read it", "read it"],
  ["skip the song, please", undefined],
  ["I can't log in", undefined],
  ["Why don't you commit?", undefined],
  ["Don't just read it", undefined],
  ["No, commit it", undefined],
  ["I don't need my booking anymore", undefined],
])("%j asks for %j, or else for all of it", (message, text = message) => {
  expect(requestIn(message)).toEqual({ text, isRefusal: false });
});

test("words match through typos, and in scripts without spaces", () => {
  const rules = [...intents, rule("weather", "今天天气怎么样", "明天会下雨吗")];
  const { classify } = createValidator({ tools, intents: rules });
  expect(classify("committ the changs").intent).toBe("commit");
  expect(classify("北京明天天气怎么样").intent).toBe("weather");
  expect(classify("给我讲个笑话").intent).toBeNull();
});

test.each([1, 2])("by words, %i rule(s) take no message that only shares a phrasing", (count) => {
  const rules = [
    rule("track", "Where is my package?", "When will my order arrive?", "What is the status of my order?"),
    rule("refund", "I want my money back", "How do I get a refund?"),
  ];
  const { classify } = createValidator({ tools, intents: rules.slice(0, count) });
  for (const message of ["What is my name?", "What is the capital of Peru?", "When will it rain?"])
    expect(classify(message).intent, message).toBeNull();
  expect(classify("Has my package arrived?").intent).toBe("track");
});

test("by meaning, a rule about many things takes a message that is like a few of its examples", async () => {
  const topics = Array.from({ length: 12 }, (_, at) => `topic${at}`);
  const vectorOf = (text) =>
    [...topics, "aside"].map((word) => text.split(" ").filter((each) => each === word).length);
  const chores = rule("chores", ...topics.flatMap((topic) => [..."abcde"].map((end) => `${topic} ${end}`)));
  const { prepare, classify } = byMeaning(async (texts) => texts.map(vectorOf), { intents: [chores] });
  await prepare(["topic3 aside aside", "aside"]);
  expect(classify("topic3 aside aside").intent).toBe("chores");
  expect(classify("aside").intent).toBeNull();
});

describe("the meaning matcher", () => {
  const call = { name: "git_push" };

  test("finds a paraphrase with no word in common, and embeds each text once for all validators", async () => {
    const embed = embedder();
    await Promise.all([byMeaning(embed).prepare("upload"), byMeaning(embed).prepare(["upload", "delta"])]);
    expect(byMeaning(embed).classify("upload")).toEqual({ intent: "push", allowedTools: ["git_push"] });
    await byMeaning(embed, { intents: [...intents, rule("new", "Water the plants")] }).prepare("upload");
    expect(embed.mock.calls.flat(2)).toHaveLength(9 + 2 + 1);
  });

  test.each([
    [undefined, "no embedder was given"],
    [() => Promise.reject(new Error("HTTP 503")), "The embedder failed: HTTP 503"],
    [async () => [[1]], "one for each text"],
    [async (texts) => texts.map(() => [Number.NaN]), "no list of numbers"],
    [async (texts) => texts.map((text) => [...text].map(() => 1)), "differ in length"],
  ])("fails closed, and says why: %#", async (embed, reason) => {
    const { prepare, check, classify } = byMeaning(embed);
    await expect(prepare("Push the branch")).rejects.toThrow(reason);
    expect(classify("Push the branch", "push")).toEqual({
      intent: null,
      allowedTools: [],
      problem: expect.stringContaining(reason),
    });
    expect(check(call, { objective: "Push the branch" })).toMatchObject({
      gate: "intent",
      code: "unknown-intent",
      retryable: false,
      feedback: expect.stringContaining(reason),
    });
    expect(check({ name: "get_time" }, { objective: "what time is it" }).ok).toBe(true);
  });

  test("refuses until a message is prepared, and recovers from a failure", async () => {
    const { prepare, check } = byMeaning(embedder().mockRejectedValueOnce(new Error("busy")));
    expect(check(call, { objective: "upload" }).feedback).toContain("`prepare` was not awaited");
    await expect(prepare("upload")).rejects.toThrow("busy");
    await prepare("upload");
    expect(check(call, { objective: "upload" }).ok).toBe(true);
    expect(check(call, { objective: "publish" }).code).toBe("unknown-intent");
  });

  test("keeps the examples, and only the latest messages", async () => {
    const { prepare, classify } = byMeaning(async (texts) => texts.map((text) => [text.length, 1]));
    await prepare(Array.from({ length: PREPARED_TEXTS + 1 }, (_, at) => `message ${at}`));
    expect(classify("message 0").problem).toContain("prepare");
    expect(classify("message 1").problem).toBeUndefined();
  });

  test("prepares what a follow-up leans on, and nothing before that", async () => {
    const embed = embedder();
    const { prepare, check, explainIntent } = byMeaning(embed);
    const messages = chat("snapshot", "Done.", "delta", "It failed.", "try again", "Shall I go on?", "yes");
    await prepare("yes");
    expect(check({ name: "git_diff" }, { messages }).code).toBe("unknown-intent");
    await prepare({ messages });
    expect(explainIntent({ messages })).toMatchObject({ intent: "diff", by: "carried" });
    expect(embed.mock.calls.flat(2)).not.toContain("snapshot");
    await expect(prepare(messages)).rejects.toThrow("{ messages }");
  });

  test("with the gate off, only a condition that reads the intent fails closed", () => {
    const under = (when) =>
      byMeaning(undefined, {
        rules: [{ name: "r", tools: ["*"], when, action: "abort" }],
        policy: { gates: { intent: false } },
      }).check(call, { objective: "upload" });
    expect(under("tool == 'other'").ok).toBe(true);
    expect(under("intent == 'diff'").feedback).toContain("no embedder was given");
  });
});

describe("in a conversation", () => {
  const { explainIntent, check } = createValidator({ tools, intents });

  test.each([
    [["What time is it?", "Noon.", "and in Oslo?"], "time"],
    [["What time is it?", "Where?", "San Francisco", "It failed.", "try again"], "time"],
    [["What time is it?", "Noon.", "Who wrote notes/ideas.md?"], null],
    [["What time is it?", "Noon.", "Tell me a joke", "Another?", "yes, do it"], null],
    [["What time is it?", "Noon.", "and the other file?"], "time"],
    [["What time is it?", "Noon.", "and the diff?"], "diff"],
    [["What time is it?", "Noon.", "ok, now push it"], "push"],
    [["What time is it?", "", check({ name: "frobnicate" }).feedback], "time"],
  ])("%j ends under %s", (texts, intent) => {
    expect(explainIntent({ messages: chat(...texts) }).intent).toBe(intent);
  });

  test("a previous intent that a program passes holds for any message that matches no rule", () => {
    const messages = chat("What time is it?", "Noon.", "Tell me a joke");
    expect(explainIntent({ messages, previousIntent: "diff" })).toMatchObject({
      intent: "diff",
      by: "carried",
    });
  });
});

const many = (rules, each, text = "a") =>
  Array.from({ length: rules }, (_, at) => rule(`r${at}`, ...Array(each).fill(text)));

test.each([
  [[{ name: "a", allowedTools: [] }], "needs `patterns` or `examples`"],
  [[rule("a", " ")], "An example cannot be empty"],
  [many(1, 1, "a".repeat(LIMITS.exampleLength + 1)), "at most 2,000 characters"],
  [many(1, LIMITS.examplesPerIntent + 1), "at most 500 examples"],
  [many(21, 500), "At most 10,000 examples"],
  [many(2, 200, "a".repeat(2000)), "500,000 characters"],
])("rules past a limit are refused: %#", (rules, message) => {
  expect(() => createValidator({ tools, intents: rules })).toThrow(message);
});
