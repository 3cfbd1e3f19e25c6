import { isSame } from "../../base/json/value.ts";
import type { RunReply } from "../../contract/replies.ts";
import { lacksChecks } from "../../events/gate-states.ts";
import { deriveChecks } from "../../reports/derive-checks.ts";
import type { RunConfig } from "../../workspace/schema.ts";
import type { Services } from "../services.ts";
import { configOf } from "./carry-on.ts";
import { getRun } from "./read.ts";

const PART_NAMES: Record<Exclude<keyof RunConfig, "policy">, string> = {
  tools: "catalog",
  intents: "intent rules",
  rules: "call rules",
  instructions: "instructions",
  files: "virtual files",
  mcpServers: "MCP servers",
};

/** A run, with what a page cannot tell from its events, since it takes the configuration that it ran under. */
export async function describeRun(services: Services, id: string): Promise<RunReply> {
  const { db } = services;
  const run = await getRun(services, id);
  if (run.events.some(lacksChecks))
    run.derivedChecks = deriveChecks(run.events, (await configOf(db, id)).tools);
  if (run.rerunOf) {
    const [before, after] = await Promise.all([configOf(db, run.rerunOf), configOf(db, id)]);
    run.workspaceChanges = (Object.keys(PART_NAMES) as (keyof typeof PART_NAMES)[])
      .filter((part) => before !== after && !isSame(before[part] ?? [], after[part] ?? []))
      .map((part) => PART_NAMES[part]);
  }
  return run;
}
