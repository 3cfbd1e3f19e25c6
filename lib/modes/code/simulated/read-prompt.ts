import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { parseExact } from "../../../base/json/exact.ts";
import { exchangesIn } from "../../../simulation/conversation.ts";
import type { Tool } from "../../../validator/schema.ts";
import { codeIn } from "../python/reply.ts";

/** A tool under its function's name, with the package that it is imported from. */
export type ListedModule = Tool & { server: string };

/** An earlier script of the model's, and the feedback that it got. */
export type RejectedScript = { code: string; feedback: string };

type CodePrompt = {
  /** The user's latest messages, oldest first. */
  requests: string[];
  tools: ListedModule[];
  discovery: string | undefined;
  rejections: RejectedScript[];
};

const MOST_RECALLED = 6;
const FEEDBACK = /\n\nSend the whole code again[^\n]*$/;
const RECALLED = /^<previous_result>\n[\s\S]*\n<\/previous_result>\n\n/;

export function readCodePrompt(prompt: LanguageModelV3Prompt): CodePrompt {
  const system = prompt.flatMap((message) => (message.role === "system" ? message.content : [])).join("\n");
  const turns = prompt.flatMap((message) =>
    message.role === "system"
      ? []
      : {
          role: message.role,
          text: message.content.map((part) => (part.type === "text" ? part.text : "")).join(""),
        },
  );
  const rejections: RejectedScript[] = [];
  while (turns.length > 2 && FEEDBACK.test(turns.at(-1)?.text ?? "")) {
    const [reply = "", feedback = ""] = turns.splice(-2).map(({ text }) => text);
    // Feedback names a tool by its module, and the model by its function.
    rejections.unshift({ code: codeIn(reply), feedback: feedback.replace(/\bservers\.\w+\.(?=\w)/g, "") });
  }
  const asked = turns
    .filter(({ role, text }) => role === "user" && !FEEDBACK.test(text))
    .slice(-MOST_RECALLED)
    .map(({ text }) => ({
      role: "user" as const,
      content: [{ type: "text" as const, text: text.replace(RECALLED, "") }],
    }));
  const discovery = /To list the tools:\n(```python\n[\s\S]*?\n```)/.exec(system)?.[1];
  return {
    requests: exchangesIn(asked).map(({ request }) => request),
    tools: toolsIn(system),
    discovery: discovery && codeIn(discovery),
    rejections,
  };
}

function toolsIn(system: string): ListedModule[] {
  const listing = system.slice(system.lastIndexOf("\n<modules>\n"));
  return (listing.match(/^\{"module":[^\n]*/gm) ?? []).map((line) => {
    const { module, description, parameters } = parseExact(line);
    const [, server, name] = module.split(".");
    return { name, server, description, parameters };
  });
}
