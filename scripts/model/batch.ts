import { type BatchPrompt, faultFor } from "../../lib/compare/plan.ts";
import { overridePolicy, PRESETS } from "../../lib/compare/presets.ts";
import type { Fault, RealModel } from "../../lib/events/model.ts";
import type { ModelHandle } from "../../lib/models/handle.ts";
import { CODING_PROMPTS } from "../../lib/samples/batch-prompts.ts";
import { codingAgent } from "../../lib/samples/coding-agent.ts";
import type { RunConfig } from "../../lib/workspace/schema.ts";
import { type Played, play } from "./play.ts";

export const STYLES = ["bare", "list", "sequence", "layered"] as const;
export type Style = (typeof STYLES)[number];

export const FAULTS: Fault[] = [
  { kind: "typo" },
  { kind: "namespace" },
  { kind: "synonym" },
  { kind: "invented" },
];

/** Every tool's first prompt, then every tool's second, so that a batch which is cut short is still even. */
export const PROMPTS: BatchPrompt[] = CODING_PROMPTS.map((each, at) => ({
  each,
  round: CODING_PROMPTS.slice(0, at).filter(({ expected }) => expected[0] === each.expected[0]).length,
}))
  .sort((first, second) => first.round - second.round)
  .map(({ each }) => each);

/** The descriptions of parameters are a good part of the prompt, and every token is slow on a CPU. */
const TOOLS = codingAgent.tools.map((tool) => ({
  ...tool,
  parameters: JSON.parse(JSON.stringify(tool.parameters), (key, value) =>
    key === "description" ? undefined : value,
  ),
}));

/** Intents would shorten the list, and the order gate would spend the one retry on something else. */
function configFor(style: Style): RunConfig {
  const policy = overridePolicy({ maxRetries: 1, gates: { order: false } }, PRESETS[style].policy);
  return { ...codingAgent, tools: TOOLS, instructions: "", intents: [], policy };
}

/** Runs the prompt of one row under one style. */
export function runCell(model: RealModel, handle: ModelHandle, row: number, style: Style): Promise<Played> {
  const prompt = PROMPTS[row]?.prompt ?? "";
  const fault = faultFor({ faults: FAULTS }, row);
  return play({ config: configFor(style), prompt, model, handle, fault, untilExecuted: true });
}
