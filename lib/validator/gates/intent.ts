import { quoteNames } from "../feedback.ts";
import { permits } from "../intents.ts";
import { renderTemplate } from "../templates.ts";
import type { CreateGate } from "./gate.ts";

/** Refuses a tool that the intent of the user's message does not allow. */
export const intentGate: CreateGate =
  ({ catalog, policy: { templates } }) =>
  ({ tool, intent }) => {
    if (permits(intent, tool.name, catalog.find(tool.name) !== undefined)) return undefined;
    const name = catalog.shown(tool.name);
    if (!intent.rule)
      return {
        code: "no-intent",
        feedback: renderTemplate(templates, "noIntent", { name }),
        retryable: false,
      };
    const allowed = `[${quoteNames([...(intent.allowed ?? [])], catalog)}]`;
    return {
      code: "intent-violation",
      feedback: renderTemplate(templates, "intent", { name, intent: intent.rule.name, allowed }),
      retryable: intent.rule.onViolation === "retry",
    };
  };
