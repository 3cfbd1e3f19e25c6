import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, jsonSchema, type LanguageModel, stepCountIs, streamText, type ToolSet } from "ai";
import { withToolgate } from "../../lib/ai-sdk/index.ts";
import { elapsed, judgeTargets, median, rounded, type Suite, type Target, takeTurns } from "./report.ts";
import { catalogOf } from "./support/catalog.ts";
import { createWorkspace, type Server, withServer } from "./support/server.ts";
import { type Reply, type Upstream, withUpstream } from "./support/upstream.ts";
import { completeRun } from "./support/watch.ts";

const ROUNDS = 31;
const STEPS = 4;
const CATALOG = catalogOf(100);
const PROMPT = "Go through the records";

/** Valid calls to three tools, and then an answer. */
function script(step: number): Reply {
  return step < STEPS - 1 ? { call: CATALOG[step]?.name ?? "" } : { text: ["All ", "is ", "well."] };
}

const modelAt = (baseURL: string) => createOpenAICompatible({ name: "benchmark", baseURL })("instant");

/** The tools are made anew for each call, as in a request handler, so nothing can be remembered by their identity. */
function settingsFor(model: LanguageModel) {
  const tools: ToolSet = Object.fromEntries(
    catalogOf(CATALOG.length).map(({ name, description, parameters = {} }) => [
      name,
      { description, inputSchema: jsonSchema(parameters), execute: () => ({ found: 3 }) },
    ]),
  );
  return { model, tools, prompt: PROMPT };
}

async function converse(model: LanguageModel): Promise<void> {
  requireResults(await streamText({ ...settingsFor(model), stopWhen: stepCountIs(STEPS) }).steps, STEPS - 1);
}

/** A single step, which bears all the cost of setting up. */
async function generate(model: LanguageModel): Promise<void> {
  requireResults((await generateText(settingsFor(model))).steps, 1);
}

function requireResults(steps: { toolResults: unknown[] }[], count: number): void {
  if (steps.flatMap(({ toolResults }) => toolResults).length !== count) throw new Error("A call did not run");
}

async function measure(server: Server, upstream: Upstream): Promise<Target[]> {
  const request = {
    workspaceId: await createWorkspace(server, { tools: CATALOG }),
    prompt: PROMPT,
    model: upstream,
  };
  const bare = () => modelAt(upstream.baseUrl);
  const guarded = () => withToolgate(bare());

  // On a busy machine, work in two processes also waits twice for a core. Their CPU time does not show that.
  const cpuTimes = new Map<string, number[]>();
  async function cpuTime(): Promise<number> {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000 + (await server.usage()).cpu;
  }
  function contestant(name: string, steps: number, work: () => Promise<unknown>) {
    cpuTimes.set(name, []);
    async function measureStep(): Promise<number> {
      const before = await cpuTime();
      const time = await elapsed(work);
      cpuTimes.get(name)?.push(((await cpuTime()) - before) / steps);
      return time / steps;
    }
    return { [name]: measureStep };
  }
  const times = await takeTurns(ROUNDS, {
    ...contestant("generateText", 1, () => generate(bare())),
    ...contestant("guarded generateText", 1, () => generate(guarded())),
    ...contestant("streamText", STEPS, () => converse(bare())),
    ...contestant("guarded streamText", STEPS, () => converse(guarded())),
    ...contestant("run", STEPS, () => completeRun(server, request)),
  });

  function added(what: string, name: string, bareName = "streamText"): Target {
    const [time = Number.NaN, bareTime = Number.NaN] = [times[name], times[bareName]];
    const cpu = median(cpuTimes.get(name) ?? []) - median(cpuTimes.get(bareName) ?? []);
    const from = `${rounded(bareTime)} → ${rounded(time)} ms; ${rounded(cpu)} ms more CPU`;
    return { what, from, measured: time - bareTime, atMost: 20, unit: " ms" };
  }
  return [
    added("`withToolgate`, in one `generateText` step", "guarded generateText", "generateText"),
    added("`withToolgate`, in `streamText`", "guarded streamText"),
    added("A run on the server, stored and watched", "run"),
  ];
}

export const overhead: Suite = {
  name: "overhead",
  title: "What guarding adds to a bare AI SDK step, with an instant model and 100 tools",
  needs: "build",
  run: () =>
    withServer({}, (server) =>
      withUpstream(script, async (upstream) => judgeTargets(await measure(server, upstream))),
    ),
};
