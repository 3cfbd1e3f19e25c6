import { stringifyExact } from "../base/json/exact.ts";
import { resolvePolicy } from "../validator/policy.ts";
import { type IntentRule, type Policy, type Rule, type Tool, toolSchema } from "../validator/schema.ts";

/** The policy with its scorer and thresholds spelled out, so that a change of the defaults leaves it as tuned. */
export function pinnedPolicy(policy: Policy): Policy {
  const { scorer, threshold, exampleThreshold } = resolvePolicy(policy);
  const stated = Object.entries(policy).filter(([, value]) => value !== undefined);
  return {
    scorer,
    threshold,
    ...(policy.intentMatcher && { exampleThreshold }),
    ...Object.fromEntries(stated),
  };
}

export function exportPolicy(policy: Policy): string {
  return `${JSON.stringify(pinnedPolicy(policy), null, 2)}\n`;
}

type SnippetSource = {
  tools: readonly Tool[];
  intents: readonly IntentRule[];
  rules?: readonly Rule[];
  policy: Policy;
  called: string;
};

/** An ES module that builds the validator and checks one call of the name `called`. */
export function policySnippet({ tools, intents, rules = [], policy, called }: SnippetSource): string {
  const embedding =
    policy.intentMatcher === "meaning"
      ? '// The "meaning" matcher needs { embed } as a second argument, and `await validator.prepare({ messages })` before a check.\n'
      : "";
  return `import { createValidator } from "toolgate";

const policy = ${exportPolicy(policy).trim()};

${embedding}const validator = createValidator({ policy, tools: tools(), intents: intents(), rules: rules() });

// Pass { messages } as a second argument to check the intent, the values and the order too.
const verdict = validator.check({ name: ${JSON.stringify(called)}, arguments: {} });
console.log(verdict.ok ? verdict.call : verdict.feedback);

${listFunction("intents", intents)}

${listFunction("rules", rules)}

${listFunction(
  "tools",
  tools.map((tool) => toolSchema.parse(tool)),
)}
`;
}

function listFunction(name: string, items: readonly unknown[]): string {
  const lines = items.map((item) => `\n    ${stringifyExact(item)},`).join("");
  return `function ${name}() {\n  return [${lines && `${lines}\n  `}];\n}`;
}
