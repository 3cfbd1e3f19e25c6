import { getOrCreate } from "../../base/collections.ts";
import { type ArgumentsOutcome, createArgumentsChecker, refusal } from "../arguments/check.ts";
import { createExtraCheck } from "../arguments/extra-schema.ts";
import { restrictsArguments } from "../arguments/restricts.ts";
import { listIssues } from "../feedback.ts";
import type { Tool } from "../schema.ts";
import { renderTemplate } from "../templates.ts";
import type { CreateGate } from "./gate.ts";

/** Reads and repairs the arguments, and refuses those that do not fit the tool's schema. */
export const argumentsGate: CreateGate = ({ catalog, policy, extraSchemas }) => {
  const checkArguments = createArgumentsChecker(policy);
  const extraChecks = new WeakMap<Tool, ReturnType<typeof createExtraCheck>>();

  function outcomeOf(tool: Tool, input: unknown): ArgumentsOutcome {
    try {
      const outcome = checkArguments(tool, input);
      const extra = policy.gates.arguments && extraSchemas?.get(tool.name);
      const issues =
        outcome.ok && extra
          ? getOrCreate(extraChecks, tool, () => createExtraCheck(extra, tool.parameters))(outcome.value)
          : [];
      return issues.length > 0
        ? { ok: false, code: "invalid-arguments", issues, repairs: outcome.repairs }
        : outcome;
    } catch (error) {
      // A getter that throws, or a schema that refers to itself more often than can be followed.
      const cause = error instanceof Error ? error.message : "unknown cause";
      return refusal("malformed-arguments", `the arguments could not be checked: ${cause}`);
    }
  }

  return (passage) => {
    const extra = extraSchemas?.get(passage.tool.name);
    if (
      restrictsArguments(passage.tool, policy) ||
      (extra && restrictsArguments({ parameters: extra }, policy))
    )
      passage.checked.push("arguments");
    const outcome = outcomeOf(passage.tool, passage.call.arguments);
    passage.repairs = passage.repairs.concat(outcome.repairs);
    if (outcome.ok) {
      passage.arguments = outcome.value;
      passage.warnings = passage.warnings.concat(outcome.warnings);
      return undefined;
    }
    const { code, issues } = outcome;
    const name = catalog.shown(passage.tool.name);
    const feedback =
      code === "truncated-arguments"
        ? renderTemplate(policy.templates, "truncated", { name })
        : renderTemplate(policy.templates, "arguments", { name, issues: listIssues(issues) });
    return { code, feedback, issues, retryable: code !== "unusable-schema" };
  };
};
