import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportRun, importRun } from "../../lib/contract/run-file.ts";
import { acceptanceOf, attemptsOf, rejectionOf } from "../../lib/events/attempts.ts";
import type { Fault, RealModel } from "../../lib/events/model.ts";
import type { Timeline } from "../../lib/events/timeline.ts";
import { connectModel } from "../../lib/models/connect.ts";
import { codingAgent } from "../../lib/samples/coding-agent.ts";
import { createValidator } from "../../lib/validator/index.ts";
import type { RunConfig } from "../../lib/workspace/schema.ts";
import { checkDialects } from "./dialects.ts";
import { type Played, play, story } from "./play.ts";
import { CACHE } from "./prepare.ts";
import { startServer } from "./server.ts";

const RUNS = join(CACHE, "test-runs");
const MOST_OUTPUT_TOKENS = 60;

/** Few tools, as every token of the prompt is slow on a CPU. */
const config: RunConfig = {
  ...codingAgent,
  tools: codingAgent.tools.filter(({ name }) => ["read_file", "git_status", "web_search"].includes(name)),
  intents: [],
  instructions: "",
  policy: { maxRetries: 1 },
};
const validator = createValidator({ tools: config.tools });

type Message = { title: string; prompt: string; fault?: Fault };

const CHAT: Message = { title: "chat", prompt: "What is the capital of France?" };

/** One conversation, so that the server must accept a history with the earlier failure and result in it. */
const FAULTY: Message[] = [
  { title: "cut-off-json", prompt: "Print README.md", fault: { kind: "broken-json" } },
  { title: "wrong-name", prompt: "Print package.json", fault: { kind: "typo" } },
];

/** What must hold whatever the model writes. */
function assertSound(run: Played): void {
  const { end, steps } = run.timeline;
  assert.ok(end, "The run did not end");
  for (const step of steps) {
    if (step.end?.type === "model-failed") {
      assert.match(step.end.error.message, /output token limit/, `Step ${step.number}: ${end.message}`);
    } else assert.ok(step.end?.usage.inputTokens, "The server's token counts were lost");
    assert.deepEqual(step.retries, [], "The server failed on a request");

    const next = run.requests.find((request) => request.step === step.number + 1)?.request.http?.body;
    for (const { feedback } of step.attempts.flatMap((attempt) => rejectionOf(attempt) ?? [])) {
      const escaped = JSON.stringify(feedback).slice(1, -1);
      if (step !== steps.at(-1)) assert.ok(JSON.stringify(next).includes(escaped), "Feedback was not sent");
    }
  }
  for (const attempt of attemptsOf(run.timeline)) {
    const { name, arguments: text, injected } = attempt.proposed;
    if (injected) assert.ok(rejectionOf(attempt), `The damaged call to ${name} was not rejected`);
    if (!attempt.started) continue;
    assert.ok(acceptanceOf(attempt), `${name} ran without being accepted`);
    assert.ok(validator.check({ name, arguments: text }).ok, `An invalid call to ${name} ran`);
  }
  const damagedAt = steps.findIndex(({ attempts }) => attempts.some(({ proposed }) => proposed.injected));
  if (damagedAt === 0) assert.ok(steps.length > 1, "The model got no chance to recover");
  assert.ok(importRun(exportRun(run)).ok, "The run does not import again");
}

function report(title: string, check: () => void, detail: string): void {
  try {
    check();
    console.log(`✓ ${title}: ${detail}`);
  } catch (error) {
    console.log(`✗ ${title}: ${detail}\n  ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}

/** Left to go on, a small model repeats a call that worked until the step limit. */
const until = (timeline: Timeline) =>
  attemptsOf(timeline).some(({ started }) => started) && "at its first executed call";

async function converse(served: RealModel): Promise<void> {
  const model = { ...served, maxOutputTokens: MOST_OUTPUT_TOKENS };
  const past: Timeline[] = [];
  for (const { title, prompt, fault } of [CHAT, ...FAULTY]) {
    const handle = connectModel(model, {});
    const run = await play({ config, prompt, model, handle, fault, past: [...past], until });
    if (fault) past.push(run.timeline);
    writeFileSync(join(RUNS, `${title}.json`), exportRun(run));
    report(title, () => assertSound(run), story(run.timeline));
  }
  const isInjected = past.flatMap(attemptsOf).some(({ proposed }) => proposed.injected);
  if (!isInjected) console.log("! The model made no call to damage, so recovery went untested");
}

/** The server answers 200 to tools that its template cannot show, and the model never hears of them. */
async function checkDroppedTools(served: RealModel): Promise<void> {
  const model = { ...served, maxOutputTokens: 4 };
  const { timeline } = await play({
    config: codingAgent,
    prompt: "Run the tests",
    model,
    handle: connectModel(model, {}),
  });
  const check = () => assert.match(timeline.end?.message ?? "", /text protocol/);
  report("a template that has no tools", check, story(timeline));
}

mkdirSync(RUNS, { recursive: true });
let server = await startServer();
console.log(`${server.model.id} on llama-server at ${server.model.baseUrl}`);
if (!server.takesTools) {
  await checkDroppedTools(server.model);
  await server.stop();
  server = await startServer(["--chat-template-file", "scripts/model/tools-template.jinja"]);
}
await converse(server.model);
await checkDialects(server.model, report);
await server.stop();
console.log(`${process.exitCode ? "Failed" : "Passed"}. The runs are in ${RUNS}.`);
