import { quoteNames } from "../feedback.ts";
import { renderTemplate } from "../templates.ts";
import type { CreateGate } from "./gate.ts";

/** Refuses a tool whose `requires` have not all succeeded. In a log that lacks earlier messages, it only warns. */
export const orderGate: CreateGate =
  ({ catalog, policy }) =>
  ({ tool, context, intent, checked, warnings }) => {
    if (!tool.requires?.length || !policy.gates.order) return undefined;
    const succeeded = Array.isArray(context.succeeded) ? context.succeeded : [];
    const missing = tool.requires.filter((needed) => !succeeded.includes(needed));
    const gap = missing.length > 0 && context.conversation?.whyCallsMayBeMissing();
    if (gap) {
      for (const needed of missing)
        warnings.push({
          path: "",
          message: `'${needed}' is not seen to succeed first. The call was let through, since ${gap}`,
        });
      return undefined;
    }
    checked.push("order");
    if (missing.length === 0) return undefined;

    // No retry can meet a prerequisite that is not in the catalog, or that the intent forbids.
    const canCall = (needed: string) =>
      catalog.find(needed) !== undefined && (intent.allowed?.has(needed) ?? true);
    const name = catalog.shown(tool.name);
    return {
      code: "missing-prerequisite",
      feedback: renderTemplate(policy.templates, "order", { name, missing: quoteNames(missing, catalog) }),
      issues: missing.map((needed) => ({
        path: "",
        message: `'${needed}' must succeed first${canCall(needed) ? "" : ", but it cannot be called for this request"}`,
      })),
      retryable: missing.every(canCall),
    };
  };
