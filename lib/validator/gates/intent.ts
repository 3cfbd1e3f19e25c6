import { quoteNames } from "../feedback.ts";
import { permits } from "../intents/classifier.ts";
import { renderTemplate } from "../templates.ts";
import type { CreateGate } from "./gate.ts";

/** Refuses a tool that the intent of the user's message does not allow, or that an agent's request excludes. */
export const intentGate: CreateGate =
  ({ catalog, callable, policy: { gates, templates } }) =>
  ({ tool, intent, checked }) => {
    if (intent.allowed) checked.push("intent");
    if (permits(intent, tool.name, catalog.find(tool.name) !== undefined)) return undefined;
    const name = catalog.shown(tool.name);
    const allowed = `[${quoteNames([...(intent.allowed ?? [])], catalog)}]`;
    if (intent.problem && gates.intent)
      return {
        code: "unknown-intent",
        feedback: renderTemplate(templates, "unknownIntent", { name, problem: intent.problem }),
        retryable: false,
      };
    if (callable?.has(tool.name) === false)
      return { code: "excluded-tool", feedback: renderTemplate(templates, "excluded", { name, allowed }) };
    if (!intent.rule)
      return {
        code: "no-intent",
        feedback: renderTemplate(templates, "noIntent", { name }),
        retryable: false,
      };
    return {
      code: "intent-violation",
      feedback: renderTemplate(templates, "intent", { name, intent: intent.rule.name, allowed }),
      retryable: intent.rule.onViolation === "retry",
    };
  };
