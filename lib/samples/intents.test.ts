import { expect, test } from "vitest";
import { createValidator } from "../validator/index.ts";
import { assistant } from "./assistant.ts";
import { CODING_PROMPTS } from "./batch-prompts.ts";
import { codingAgent } from "./coding-agent.ts";

const UNRELATED = [
  "Tell me a joke",
  "Good morning!",
  "How are you today?",
  "Book a table for two",
  "Play some jazz",
  "My cat is sick",
  "Can you order a pizza?",
  "Set an alarm",
  "Translate this into French",
  "I need a holiday",
  "Water the plants on the balcony",
  "Turn off the lights",
  "Thanks, that's all",
  "Yes, do it",
  "Try again",
];

const CODING = {
  review: [
    "Can you review src/cart.ts?",
    "Could you take a look at my changes?",
    "What do you think of this function?",
    "Give me feedback on the discount code",
    "Are there any bugs in src/discounts.ts?",
    "I'd like a second opinion on the API module",
    "Walk me through the checkout logic",
    "Look over the tests for me",
    "How does the cart work?",
    "Does this code look right to you?",
    "Please audit src/cart.ts for security issues",
    "Do a code review of the last change",
    "Check my work for mistakes",
    "Don't touch anything, just tell me why the test fails",
    "What does the checkout function do?",
    "Don't change anything, just tell me what is wrong with the code",
  ],
  commit: [
    "Can you commit this?",
    "Let's commit what we have",
    "Save these changes to git",
    "Make a commit with a good message",
    "I want everything staged and committed",
    "Check in my changes",
    "Go ahead and commit the fix",
    "Record this work in the history",
  ],
  research: [
    "Can you google how Vitest mocks work?",
    "Look up the latest version of Zod",
    "What does the official documentation say about fetch?",
    "See if anyone online has had this error",
    "Research rounding libraries for money",
    "Is this a known bug in vitest? Check Stack Overflow",
    "Is there an article about this on the internet?",
  ],
  coding: [
    "Fix the rounding bug in src/cart.ts",
    "Can you add a test for discounts?",
    "Refactor the cart module",
    "Rename total to subtotal",
    "Implement free shipping over 50",
    "Please update the README",
    "Delete the unused helper",
    "Run the test suite",
    "Review src/cart.ts and fix any bugs you find",
    "Add a pre-commit hook",
    "Address the review comments",
    "go ahead and apply those fixes",
    "No need to commit, just fix the bug",
  ],
  null: [...UNRELATED, "Don't commit", "Do not review anything", "What's the weather in Oslo?"],
};

const ASSISTANT = {
  mployer: [
    "Which companies in Denver have over 500 employees?",
    "Sign in to the employer directory",
    "List big companies in Denver",
  ],
  learning: [
    "Keep in mind that I am vegetarian",
    "Make a note that Ana's birthday is in May",
    "Can you remember my gate code?",
  ],
  extraction: [
    "Grab the headline from https://example.com",
    "Copy the prices off that web page",
    "What does https://example.com/pricing say?",
    "Summarize https://example.com/blog",
    "What is the title of https://example.org?",
  ],
  navigation: [
    "Take me to example.com",
    "Load the BBC site in the browser",
    "Head over to https://example.com/docs",
  ],
  calculation: [
    "What is twelve times nine?",
    "Add up 14, 27 and 31",
    "How much is a third of 96?",
    "Work out the tip on 84",
    "Split a 240 dollar bill between six people",
  ],
  time: [
    "Do you have the time?",
    "Is it Friday yet?",
    "How late is it in Tokyo?",
    "Which day of the week is it?",
  ],
  introspection: [
    "Do you recall what I told you about pricing?",
    "How sure are you about tax law?",
    "Do you remember what drink I like?",
    "What have I taught you so far?",
  ],
  reflection: [
    "Look back on this week",
    "How could you have done better?",
    "Give me a retrospective of today",
  ],
  repository: [
    "How is the project structured?",
    "Which modules import the planner?",
    "Give me an overview of the source code",
  ],
  file: [
    "What is in notes/ideas.md?",
    "Find my launch notes",
    "Don't search the web, just check my notes",
    "What does the launch note say?",
    "What's inside the notes folder?",
  ],
  weather: ["What's the weather in Paris tomorrow?", "How about the weather?", "Is it raining in Oslo?"],
  mail: ["Email Bob that the weather is bad", "Send a message to Maria", "Can you write to Sam?"],
  search: [
    "Any news about the election?",
    "Google the best hiking boots",
    "What time does the Louvre open?",
    "What's the best way to go to the airport?",
    "Who is the CEO of Nvidia?",
    "Can you check online who won the match?",
  ],
  null: [...UNRELATED, "Don't google it"],
};

test.each([
  ["coding agent", codingAgent, CODING],
  ["assistant", assistant, ASSISTANT],
])("ordinary phrasings land where a person expects in the %s", (_, workspace, expected) => {
  const { classify } = createValidator(workspace);
  const astray = Object.entries(expected).flatMap(([intent, messages]) =>
    messages.flatMap((message) => {
      const found = String(classify(message).intent);
      return found === intent ? [] : `${message}: ${found}, not ${intent}`;
    }),
  );
  expect(astray).toEqual([]);
});

test.each([codingAgent, assistant])("no pattern of $name takes an example from its rule", (workspace) => {
  const { classify } = createValidator(workspace);
  for (const { name, examples } of workspace.intents)
    expect(examples.filter((example) => classify(example).intent !== name)).toEqual([]);
});

test.each([
  "go ahead",
  "and the other file?",
  "that didn't work",
  "the second one",
  "do the same for src/tax.ts",
])("%j keeps the intent in both", (content) => {
  for (const [workspace, intent] of [
    [codingAgent, "commit"],
    [assistant, "extraction"],
  ]) {
    const first = workspace.intentTests.find((each) => each.intent === intent).message;
    const messages = [first, content].map((text) => ({ role: "user", content: text }));
    expect(createValidator(workspace).explainIntent({ messages })).toMatchObject({ intent, by: "carried" });
  }
});

test("no prompt of a batch gets an intent that forbids its tool", () => {
  const { classify } = createValidator(codingAgent);
  const forbidden = CODING_PROMPTS.filter(
    ({ prompt, expected }) => classify(prompt).allowedTools?.includes(expected[0]) === false,
  );
  expect(forbidden).toEqual([]);
});
