import { LIMITS } from "../base/limits.ts";
import { clip } from "../base/text.ts";
import type { ArgumentsOutcome } from "./arguments/check.ts";
import type { Catalog } from "./catalog.ts";
import { listByGroup, listIssues, listSuggestions, quoteNames } from "./feedback.ts";
import type { Intent } from "./intents.ts";
import type { ResolvedPolicy } from "./policy.ts";
import type { Rejected, Suggestion, Tool } from "./schema.ts";
import { renderTemplate } from "./templates.ts";

export type Scope = { catalog: Catalog; policy: ResolvedPolicy; intent: Intent };

type Details = Pick<Rejected, "gate" | "code" | "feedback"> & Partial<Rejected>;

function rejection(details: Details): Rejected {
  return { ok: false, suggestions: [], issues: [], retryable: true, repairs: [], ...details };
}

export function unknownTool(called: string, suggestions: Suggestion[], scope: Scope): Rejected {
  const feedback = unknownToolFeedback(clip(called, LIMITS.scoredNameLength), suggestions, scope);
  return rejection({ gate: "name", code: "unknown-tool", feedback, suggestions });
}

function unknownToolFeedback(
  name: string,
  suggestions: Suggestion[],
  { catalog, policy, intent }: Scope,
): string {
  if (policy.feedback === "bare") return renderTemplate(policy.templates, "bare", { name });
  if (policy.feedback === "suggestions" && suggestions.length > 0) {
    return renderTemplate(policy.templates, "suggestions", {
      name,
      suggestions: listSuggestions(suggestions, catalog),
    });
  }
  const offered = catalog.tools.filter((tool) => intent.allowed?.has(tool.name) ?? true);
  return renderTemplate(policy.templates, "list", { name, tools: listByGroup(offered, catalog) });
}

export function forbiddenTool(tool: Tool, { catalog, policy, intent }: Scope): Rejected {
  const name = catalog.shown(tool.name);
  if (!intent.rule) {
    const feedback = renderTemplate(policy.templates, "noIntent", { name });
    return rejection({ gate: "intent", code: "no-intent", feedback, retryable: false });
  }
  const allowed = `[${quoteNames([...(intent.allowed ?? [])], catalog)}]`;
  return rejection({
    gate: "intent",
    code: "intent-violation",
    feedback: renderTemplate(policy.templates, "intent", { name, intent: intent.rule.name, allowed }),
    retryable: intent.rule.onViolation === "retry",
  });
}

export function badArguments(
  tool: Tool,
  { code, issues, repairs }: ArgumentsOutcome & { ok: false },
  { catalog, policy }: Scope,
): Rejected {
  const name = catalog.shown(tool.name);
  const feedback =
    code === "truncated-arguments"
      ? renderTemplate(policy.templates, "truncated", { name })
      : renderTemplate(policy.templates, "arguments", { name, issues: listIssues(issues) });
  return rejection({
    gate: "arguments",
    code,
    feedback,
    issues,
    repairs,
    retryable: code !== "unusable-schema",
  });
}

export function tooEarly(tool: Tool, missing: string[], { catalog, policy, intent }: Scope): Rejected {
  const name = catalog.shown(tool.name);
  // No retry can meet a prerequisite that is not in the catalog, or that the intent forbids.
  const canCall = (needed: string) =>
    catalog.find(needed) !== undefined && (intent.allowed?.has(needed) ?? true);
  return rejection({
    gate: "order",
    code: "missing-prerequisite",
    feedback: renderTemplate(policy.templates, "order", { name, missing: quoteNames(missing, catalog) }),
    issues: missing.map((needed) => ({
      path: "",
      message: `'${needed}' must succeed first${canCall(needed) ? "" : ", but it cannot be called for this request"}`,
    })),
    retryable: missing.every(canCall),
  });
}
