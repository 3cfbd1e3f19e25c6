import { describe, expect, test } from "vitest";
import { systemPrompt } from "../modes/code/prompt.ts";
import { modulesOf } from "../modes/code/python/tree.ts";
import { decideCode } from "../modes/code/simulated/decide.ts";
import { draftIn } from "../modes/workflow/draft.ts";
import { runToEnd } from "../run/testing/harness.ts";
import { SAMPLES } from "./index.ts";

// What the simulated model makes of prompts that are no example. ` >> ` parts the messages of a conversation.

const sample = (id) => SAMPLES.find((each) => each.id === id).workspace;
const line = (name, args = {}) => [name, ...Object.values(args)].join(" ");

/** `ran` has the conversation's calls that passed the gates, or the steps of its last workflow. */
async function play(id, conversation, options = {}) {
  const { mode } = sample(id);
  const runs = [];
  for (const prompt of conversation.split(" >> ")) {
    const past = runs.map(({ timeline }) => timeline);
    runs.push(await runToEnd(sample(id), prompt, { mode, past, options }));
  }
  const { answer, timeline } = runs.at(-1);
  const attempts = runs.flatMap((run) => run.attempts);
  const ran =
    mode === "workflow"
      ? draftIn(answer).map((step) => line(step.slug, step.arguments))
      : attempts.flatMap(({ outcome, proposed }) =>
          outcome ? line(proposed.name, JSON.parse(proposed.arguments)) : [],
        );
  return { ran, answer, timeline, names: attempts.map(({ proposed }) => proposed.name) };
}

test.each([
  ["coding-agent", "Email the team that the build is green", "send_email"],
  ["coding-agent", "Push my branch to GitHub", "push_branch"],
  ["coding-agent", "Run the linter", "run_linter"],
  ["coding-agent", "Unstage src/cart.ts", "unstage_file"],
  ["coding-agent", "Every day at 9am run the tests", "schedule_task"],
  ["assistant", "Email a@x.org tomorrow saying hi", "schedule_task"],
  ["coding-agent", "Rename README.md to README.txt", "rename_file"],
  ["assistant", "Delete my Mployer account", "delete_account"],
  ["assistant", "Turn off the lights", "turn_off_lights"],
  ["support-desk", "Cancel the refund of ORD-58471", "cancel_refund"],
])("with no tool that fits, it invents one and then gives up: %s, %s", async (id, prompt, name) => {
  expect(await play(id, prompt)).toMatchObject({
    names: [name],
    ran: [],
    answer: expect.stringContaining("I cannot"),
  });
});

test.each([
  ["coding-agent", "Don't commit anything, just tell me what's changed", ["git_diff"]],
  ["support-desk", "Refund 30 on Daniel's last order", ["find_customer Daniel"]],
  ["coding-agent", "Show me what changed in cart.ts", ["git_diff cart.ts"]],
  ["coding-agent", "What did I change in src/cart.ts?", ["git_diff src/cart.ts"]],
  ["coding-agent", "Show the changes to src/cart.ts", ["git_diff src/cart.ts"]],
  ["coding-agent", "Which files changed?", ["git_status"]],
  ["coding-agent", "Which files mention discount?", ["search_files discount"]],
  ["coding-agent", "What files contain TODO?", ["search_files TODO"]],
  [
    "assistant",
    "Email a@x.org saying hi >> Send the same to b@x.org, not a@x.org",
    ["send_email a@x.org hi", "send_email b@x.org hi"],
  ],
  [
    "support-desk",
    "Email Nadia that it has shipped >> Send the same to Kofi, not Nadia",
    [
      "find_customer Nadia",
      expect.stringMatching(/^send_email nadia/),
      "find_customer Kofi",
      "send_email k.mensah@harbour.example it has shipped",
    ],
  ],
  ["assistant", "What's the weather in Oslo? >> Send the same to Bob", ["get_weather Oslo"]],
  ["coding-agent", "Stage all my changes", ["git_add"]],
  ["coding-agent", "Run the tests >> ok >> ok", ["run_tests"]],
  ["coding-agent", "Run the tests >> again", ["run_tests", "run_tests"]],
  ["coding-agent", "Commit my changes >> Round totals", ["git_add", "git_commit Round totals"]],
  ["assistant", "Email a@x.org saying don't wait", ["send_email a@x.org don't wait"]],
  ["assistant", "Send an email >> a@x.org >> 'Call me'", ["send_email a@x.org Call me"]],
  ["assistant", "What's a 15% tip on $84?", ["calculate 84 * 15 / 100"]],
  ["assistant", "What's the tip on $84? >> 18%", ["calculate 84 * 18 / 100"]],
  ["assistant", "Split a $120 bill between four people", ["calculate 120 / 4"]],
  ["assistant", "What's the weather? >> Lisbon", ["get_weather Lisbon"]],
  ["assistant", "Who wrote Hamlet?", ["web_search Who wrote Hamlet?"]],
  [
    "support-desk",
    "Cancel ORD-58471, then give customer CUS-3058 a voucher >> 20 euros",
    ["cancel_order ORD-58471", "issue_voucher CUS-3058 20"],
  ],
  ["support-desk", "List the orders of CUS-3058 >> Cancel the order", ["list_orders CUS-3058"]],
  ["support-desk", "Can ORD-57730 still be cancelled?", ["get_order ORD-57730"]],
  ["support-desk", "Don't refund ORD-52075, just show it to me", ["get_order ORD-52075"]],
  ["coding-agent", "How many files are in src?", ["list_directory src"]],
  ["coding-agent", "Add my changes to the staging area", ["git_add"]],
  ["coding-agent", "Stage a.ts but first run the tests", ["run_tests", "git_add a.ts"]],
  ["coding-agent", 'Commit it with the message "Fix the file"', ["git_add", "git_commit Fix the file"]],
  ["assistant", "Email a@x.org that I sent it to b@x.org", ["send_email a@x.org I sent it to b@x.org"]],
  ["coding-agent", "rm -rf dist", ["execute_command rm -rf dist"]],
  ["assistant", "weather in new york tomorrow", ["get_weather new york"]],
  ["assistant", "What time is it and what's the weather in Oslo?", ["get_time", "get_weather Oslo"]],
  [
    "assistant",
    "Read notes/ideas.md and send it to a@x.org",
    ["read_file notes/ideas.md", expect.stringMatching(/^send_email a@x.org # Ideas/)],
  ],
  ["assistant", "Email a@x.org saying buy milk and bring it", ["send_email a@x.org buy milk and bring it"]],
  ["automations", 'When an email arrives, post "Hi" to #team', ["NEW_EMAIL", "SEND_MESSAGE #team Hi"]],
  ["automations", 'Label new emails as "todo"', ["NEW_EMAIL", "ADD_LABEL todo {{trigger.email_id}}"]],
  ["support-desk", "Show order ORD-58471 >> Cancel it", ["get_order ORD-58471", "cancel_order ORD-58471"]],
  ["automations", 'Every day at 9am post "Hi" to #team', ["DAILY 9am", "SEND_MESSAGE #team Hi"]],
  [
    "automations",
    'Post a reminder to Slack every morning >> 8am >> #team >> "Hi"',
    ["DAILY 8am", "SEND_MESSAGE #team Hi"],
  ],
])("it does what was asked and no more: %s, %s", async (id, prompt, ran) => {
  expect((await play(id, prompt)).ran).toEqual(ran);
});

test.each([
  ["coding-agent", "Never touch README.md", "I won't"],
  ["coding-agent", 'Commit with the message "Fix" without staging', "told me not to"],
  ["coding-agent", "Stage everything except README.md", "cannot weigh"],
  ["coding-agent", "Commit all my work", "`git_commit` as `message`"],
  ["coding-agent", "Commit my changes >> Deploy to production", "I cannot"],
  ["coding-agent", "Commit my changes >> no, forget it", "All right."],
  ["coding-agent", 'If the tests pass, stage it all and commit "Fix"', "cannot weigh"],
  ["coding-agent", "Stage only the test file", "`git_add` as `path`"],
  ["coding-agent", "Führe die Tests nicht aus", "only English"],
  ["coding-agent", "What does git_add do?", "Stage files"],
  ["assistant", "Do I need an umbrella tomorrow?", "`get_weather` as `city`"],
  ["assistant", "How much should I tip?", "`calculate` as `expression`"],
  ["automations", "Which triggers do you have?", "gmail.NEW_EMAIL"],
  ["automations", 'When an email from Bob arrives, label it "Bob"', 'fits "an email from Bob arrives"'],
  ["coding-agent", "Good morning!", "Hello."],
  ["coding-agent", "Thanks, that's all", "welcome"],
  ["coding-agent", "Tell me a joke", "no prose"],
  ["support-desk", "Refund order ORD-52075", "`refund_order` as `amount`"],
  ["support-desk", "How do I cancel ORD-58471?", "I cannot"],
  ["support-desk", "ORD-58471 was cancelled yesterday", "found no tool"],
  ["missions", "Don't log in to Mployer", "I won't"],
  ["automations", 'Every Friday post "Hi" to #team', 'fits "Every Friday"'],
  ["automations", 'When an issue is closed, post "Done" to #team', 'fits "an issue is closed"'],
])("it runs nothing, and says why: %s, %s", async (id, prompt, words) => {
  expect(await play(id, prompt)).toMatchObject({ ran: [], answer: expect.stringContaining(words) });
});

test("an answer fills only the parameter that was asked for", async () => {
  const asked = "Refund Daniel's last order >> 30";
  expect(await play("support-desk", asked)).toMatchObject({
    ran: ["find_customer Daniel"],
    answer: expect.stringMatching(/several that fit.*as `customer_id`/),
  });
  const { ran } = await play("support-desk", `${asked} >> Daniel Novak`);
  expect(ran.slice(1, 3)).toEqual(["find_customer Daniel Novak", expect.stringMatching(/^list_orders CUS-/)]);
});

test("after inventing a tool, it does not claim that none fits", async () => {
  const { answer } = await play("assistant", "Is it warmer in Oslo or Rome?");
  expect(answer).toContain("I made up `look_up`, and I try no other tool in its place.");
});

test("an empty workflow that asks nothing does not call for an answer", async () => {
  const { timeline } = await play(
    "automations",
    "When a new email arrives, post it to Slack, but not on weekends",
  );
  expect(JSON.stringify(timeline)).toContain("Read its reply, and add to your request or reword it.");
});

test("a schedule that declares no settings keeps its time", async () => {
  const tools = sample("automations").tools.map((tool) =>
    tool.kind ? { ...tool, parameters: undefined } : tool,
  );
  const { answer, timeline } = await runToEnd({ tools }, 'Every day at 9am post "Hi" to #team', {
    mode: "workflow",
  });
  expect(draftIn(answer)[0].arguments).toEqual({ time: "9am" });
  expect(timeline.status).toBe("completed");
});

test("a mission's word matcher selects nothing that the objective rules out", async () => {
  expect((await play("missions", "Don't log in to Mployer", { selector: "words" })).names).toEqual([]);
});

describe("in code mode", () => {
  function codeFor(...messages) {
    const system = systemPrompt("", modulesOf(sample("python-tools").tools), "");
    const turns = messages.map((text) => ({ role: "user", content: [{ type: "text", text }] }));
    return decideCode({ prompt: [{ role: "system", content: system }, ...turns] }, 0).text;
  }

  test("it asks, and uses the answer", () => {
    expect(codeFor("Get the transcript")).toMatch(/^```python\n_result = "What should I give/);
    expect(codeFor("Get the transcript", "Weekly sync")).toContain('get_transcript(meeting="Weekly sync")');
  });

  test("a follow-up repeats the call with the new value", () => {
    expect(codeFor("What's the weather in Rome?", "and in Madrid?")).toContain('get_forecast(city="Madrid")');
  });

  test("a greeting does not keep the fallback from answering", async () => {
    const fault = { kind: "prose", times: 3 };
    const { events } = await runToEnd(sample("python-tools"), "Hi, what tools are available?", {
      mode: "code",
      fault,
    });
    expect(events.at(-2).type).toBe("code-fallback");
  });
});
