import { lacksChecks } from "../events/gate-states.ts";
import type { NewEvent } from "../events/schema.ts";
import { restrictsArguments } from "../validator/arguments/restricts.ts";
import { resolvePolicy } from "../validator/policy.ts";
import type { Tool } from "../validator/schema.ts";
import { GATES, type Gate } from "../validator/vocabulary.ts";

/**
 * By call id, the gates that had something to check in verdicts of version 0.1.0, from the tools that the run ran
 * under. A call is left out when that cannot be told.
 */
export function deriveChecks(events: readonly NewEvent[], tools: readonly Tool[]): Record<string, Gate[]> {
  const policy = resolvePolicy(events.find((event) => event.type === "run-started")?.policy);
  const intent = events.find((event) => event.type === "intent-classified");
  const byName = new Map(tools.map((tool) => [tool.name, tool]));

  const entries = events.filter(lacksChecks).flatMap((verdict) => {
    const isAccepted = verdict.type === "call-accepted";
    const tool = byName.get(isAccepted ? verdict.call.name : verdict.name);
    // A rejection holds the name as the model wrote it, which may be an alias.
    if (!tool && (isAccepted || verdict.gate === "order")) return [];
    const hadWork: Partial<Record<Gate, boolean>> = {
      name: true,
      intent: Boolean(intent?.allowedTools),
      arguments: tool && restrictsArguments(tool, policy),
      order: Boolean(tool?.requires?.length),
    };
    const reached = isAccepted ? GATES : GATES.slice(0, GATES.indexOf(verdict.gate) + 1);
    return [[verdict.callId, reached.filter((gate) => policy.gates[gate] && hadWork[gate])]];
  });
  return Object.fromEntries(entries);
}
