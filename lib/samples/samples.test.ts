import { describe, expect, test } from "vitest";
import { acceptanceOf, rejectionOf } from "../events/attempts.ts";
import { CALL_FAULT_KINDS } from "../events/faults.ts";
import type { Attempt } from "../events/timeline.ts";
import { runToEnd } from "../run/testing/harness.ts";
import { workspaceSchema } from "../workspace/schema.ts";
import { assistant } from "./assistant.ts";
import { CODING_PROMPTS } from "./batch-prompts.ts";
import { codingAgent } from "./coding-agent.ts";
import { SAMPLES } from "./index.ts";

type Story = {
  /** For each call, `name: what became of it`. `?` stands for a name that the fault made up. */
  calls: string[];
  /** Text in the first rejection's feedback. */
  feedback?: string;
  answer?: string;
  ending?: string;
  also?: (attempts: Attempt[]) => void;
};

const SUGGESTED = "Did you mean one of these?";
const LISTED = "Available tools:";
const stepsOf = (attempts: Attempt[]) => attempts.map(({ proposed }) => proposed.step);

const STORIES: Record<string, Record<string, Story>> = {
  "coding-agent": {
    "A typo": {
      calls: ["git_staus: unknown-tool", "git_status: ran"],
      feedback: `${SUGGESTED}\n  • git_status`,
      answer: "fix/rounding",
    },
    "A made-up namespace": {
      calls: ["repo_browser.search: unknown-tool", "search_files: ran"],
      feedback: "search_files",
      answer: "let codes expire",
    },
    "Nothing similar": {
      calls: ["quality_workflow: unknown-tool", "run_tests: ran"],
      feedback: `${LISTED}\nfiles: read_file`,
    },
    "A misleading suggestion": {
      calls: ["check_status: unknown-tool", "git_status: ran"],
      feedback: SUGGESTED,
      answer: "may not be what you asked for",
    },
    "A leaked token": {
      calls: ["?: unknown-tool", "list_directory: ran"],
      feedback: "list_directory<|",
      answer: "cart.ts",
    },
    "Bad arguments": { calls: ["call_api: invalid-arguments", "call_api: ran"], answer: "1.08" },
    "Cut-off JSON": {
      calls: ["write_file: truncated-arguments", "write_file: ran"],
      also: ([, retry]) =>
        expect(retry?.outcome).toMatchObject({ written: { "CHANGELOG.md": "Round totals to cents" } }),
    },
    "Repaired JSON": {
      calls: ["read_file: ran"],
      also: ([only]) => expect(acceptanceOf(only)?.repairs).toMatchObject([{ kind: "syntax" }]),
    },
    "A call in the text": {
      calls: ["git_diff: ran"],
      also: ([only]) => expect(only?.proposed.leaked).toBeDefined(),
    },
    "A forbidden tool": { calls: ["?: intent-violation", "git_diff: ran"], feedback: "intent 'review'" },
    "A missing step": {
      calls: ["git_commit: missing-prerequisite", "git_add: ran", "git_commit: ran"],
      answer: "Round totals to cents",
    },
    "A tool that fails": {
      calls: ["read_file: failed", "search_files: ran", "read_file: ran"],
      answer: "taxRate",
    },
    Approval: { calls: ["execute_command: approved"], answer: "Compiled" },
    "Parallel calls": {
      calls: ["?: unknown-tool", "run_tests: ran", "read_file: ran"],
      also: (attempts) => expect(stepsOf(attempts)).toEqual([1, 1, 2]),
    },
    "Out of retries": { calls: Array(4).fill("?: unknown-tool"), ending: "retries-exhausted" },
  },
  assistant: {
    "An allowed tool": { calls: ["calculate: ran"], answer: "**150**" },
    "A forbidden tool": {
      calls: ["?: intent-violation"],
      feedback: "intent 'extraction'",
      ending: "aborted",
    },
    "A synonym": {
      calls: ["search_web: unknown-tool", "web_search: ran"],
      also: ([first]) =>
        expect(rejectionOf(first)?.suggestions.map(({ name }) => name)).toEqual(["web_search"]),
    },
    "The weather": { calls: ["get_forecast: unknown-tool", "get_weather: ran"], answer: "Lisbon" },
    "An invented address": {
      calls: ["send_email: invented-value", "find_contact: ran", "send_email: ran"],
      answer: "btanaka@harbour.example",
      also: ([first]) => expect(first?.proposed.arguments).toContain("bob@example.com"),
    },
    "No such tool": { calls: ["book_table: unknown-tool"], answer: "I cannot do that" },
    "An invented tool": {
      calls: ["query_oracle: unknown-tool", "calculate: ran"],
      feedback: `${LISTED}\nutilities: calculate\n\n`,
      answer: "**100**",
    },
    "Bad arguments": { calls: ["calculate: invalid-arguments", "calculate: ran"], answer: "**333**" },
    "Cut-off JSON": {
      calls: ["store_knowledge: truncated-arguments", "store_knowledge: ran"],
      answer: "the launch moved to Friday",
    },
    "A tool that fails": {
      calls: ["read_file: failed", "list_directory: ran", "read_file: ran"],
      answer: "Freeze the release",
    },
    "An honest failure": { calls: ["calculate: failed"], answer: "division by zero" },
    "Log in first": {
      calls: [
        "mployer_search_employers: missing-prerequisite",
        "mployer_login: approved",
        "mployer_search_employers: ran",
      ],
      answer: "Denver",
    },
    "Parallel calls": {
      calls: ["get_time: ran", "get_time: ran"],
      answer: "Europe/Oslo",
      also: (attempts) => expect(stepsOf(attempts)).toEqual([1, 1]),
    },
  },
  "support-desk": {
    "An invented address": {
      calls: ["send_email: invented-value", "find_customer: ran", "send_email: ran"],
      feedback: "Call 'find_customer' now",
      answer: "nadia.moreau@atlas.example",
      also: ([first]) => expect(first?.proposed.arguments).toContain("nadia@example.com"),
    },
    "An id a digit off": {
      calls: ["track_shipment: invented-value", "track_shipment: ran"],
      feedback: "• ORD-57204 - seen in the user's message: Track the parcel",
      answer: "PX740215583",
      also: ([first]) => expect(first?.proposed.arguments).toContain("ORD-57264"),
    },
    "A small refund": { calls: ["refund_order: ran"], answer: "REF-52075" },
    "A large refund": { calls: ["refund_order: approved"], answer: "900" },
    "A rule that refuses": {
      calls: ["issue_voucher: rule-violation"],
      feedback: "Vouchers up to 50",
      answer: "at most 50 euros",
    },
    "A rule about history": {
      calls: ["refund_order: ran", "issue_voucher: rule-violation"],
      answer: "No voucher after a refund",
    },
  },
};

function fateOf(attempt: Attempt): string {
  if (attempt.outcome?.type === "tool-succeeded") return attempt.approval ? "approved" : "ran";
  return rejectionOf(attempt)?.code ?? (attempt.outcome ? "failed" : "not run");
}

const CHAT_SAMPLES = SAMPLES.filter(({ workspace }) => (workspace.mode ?? "chat") === "chat");

describe.each(CHAT_SAMPLES)("$id", ({ id, workspace }) => {
  test("is a valid workspace whose rules and prerequisites name its own tools", () => {
    expect(workspaceSchema.parse(workspace)).toEqual(workspace);
    const named = [
      ...workspace.intents.flatMap((rule) => rule.allowedTools),
      ...workspace.tools.flatMap((tool) => tool.requires ?? []),
    ];
    expect(workspace.tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(named.filter((name) => !name.includes("*"))),
    );
  });

  test.each(workspace.examples)("$title goes as its note says", async ({ title, prompt, fault }) => {
    const story = STORIES[id][title];
    const { attempts, answer, timeline } = await runToEnd(workspace, prompt, { fault });
    const told = attempts.map(
      (attempt, index) =>
        `${story.calls[index]?.startsWith("?") ? "?" : attempt.proposed.name}: ${fateOf(attempt)}`,
    );
    expect(told).toEqual(story.calls);
    expect(attempts[0].proposed.injected?.kind).toBe(fault?.kind);
    expect(timeline.end?.reason).toBe(story.ending ?? "answered");
    if (story.feedback) expect(rejectionOf(attempts[0])?.feedback).toContain(story.feedback);
    if (story.answer) expect(answer).toContain(story.answer);
    story.also?.(attempts);
  });
});

test("every kind of fault has an example", () => {
  const kinds = CHAT_SAMPLES.flatMap(({ workspace }) => workspace.examples.map(({ fault }) => fault?.kind));
  expect(kinds).toEqual(expect.arrayContaining([...CALL_FAULT_KINDS]));
});

describe("the coding agent", () => {
  test("invents no value for any prompt of a batch", async () => {
    for (const { prompt } of CODING_PROMPTS) {
      const { attempts } = await runToEnd(codingAgent, prompt, {
        execute: async () => ({ ok: true, result: "done" }),
      });
      expect(attempts.map(fateOf), prompt).not.toContain("invented-value");
    }
  }, 30_000);

  test("leaves a command that is denied", async () => {
    const { attempts } = await runToEnd(codingAgent, "Run the command `npm run build`", { approve: false });
    expect(attempts.map(fateOf)).toEqual(["not run"]);
  });
});

test.each([
  ["Extract the homepage title from https://example.com", "extraction", "web_extract"],
  ["Get the data from https://api.example.com", "extraction", "web_extract"],
  ["Scrape the text from example.com", "extraction", "web_extract"],
  ["Calculate 100 + 50", "calculation", "calculate"],
  ["What is 25 * 4", "calculation", "calculate"],
  ["Compute 999 / 3", "calculation", "calculate"],
  ["Search for Python news", "search", "web_search"],
  ["Find information about AI", "search", "web_search"],
  ["Look up the latest research", "search", "web_search"],
  ["Go to example.com", "navigation", "web_navigate"],
  ["What day is it?", "time", "get_time"],
  ["List the notes folder", "file", "list_directory"],
  ["What do you know about pricing?", "introspection", "learning_query"],
  ["Remember that I prefer tea", "learning", "store_knowledge"],
  ["Reflect on today", "reflection", "reflect"],
  ["Show the dependencies", "repository", "dependency_map"],
  ["Log in to Mployer", "mployer", "mployer_login"],
])("the assistant takes '%s' for %s, and runs %s", async (prompt, intent, name) => {
  const { timeline, attempts } = await runToEnd(assistant, prompt);
  expect(timeline.intent?.intent).toBe(intent);
  expect(attempts.at(-1)?.outcome).toMatchObject({ type: "tool-succeeded", name });
});
