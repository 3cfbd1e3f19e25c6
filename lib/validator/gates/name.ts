import { LIMITS } from "../../base/limits.ts";
import { clip } from "../../base/text.ts";
import { listAllowed, listSuggestions } from "../feedback.ts";
import type { Intent } from "../intents/classifier.ts";
import type { Suggestion } from "../schema.ts";
import { renderTemplate } from "../templates.ts";
import type { CreateGate, GateSetup, Refusal } from "./gate.ts";

/** Finds the tool that was called, or refuses a name that the catalog does not have. */
export const nameGate: CreateGate = (setup) => {
  const { catalog, policy, suggest } = setup;
  return (passage) => {
    const { call, context, intent } = passage;
    const exact = catalog.find(call.name);
    const mended = !exact && policy.repairNames ? catalog.repairName(call.name) : undefined;
    if (mended) passage.repairs.push(mended.repair);
    passage.tool = exact ?? mended?.tool ?? passage.tool;
    if (policy.gates.name) passage.checked.push("name");
    if (exact || mended || !policy.gates.name) return undefined;

    return unknownTool(
      call.name,
      suggest(call.name, { arguments: call.arguments, ...context }),
      intent,
      setup,
    );
  };
};

export function unknownTool(
  called: string,
  suggestions: Suggestion[],
  { allowed }: Intent,
  { catalog, policy }: Pick<GateSetup, "catalog" | "policy">,
): Refusal {
  const name = clip(called, LIMITS.scoredNameLength);
  const { feedback: style, templates } = policy;
  function feedback(): string {
    if (style === "bare") return renderTemplate(templates, "bare", { name });
    if (style === "suggestions" && suggestions.length > 0)
      return renderTemplate(templates, "suggestions", {
        name,
        suggestions: listSuggestions(suggestions, catalog),
      });
    return renderTemplate(templates, "list", { name, tools: listAllowed(catalog, allowed) });
  }
  return { code: "unknown-tool", feedback: feedback(), suggestions };
}
