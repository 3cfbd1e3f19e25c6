import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3Message,
  LanguageModelV3Middleware,
  LanguageModelV3Prompt,
  LanguageModelV3StreamResult,
  LanguageModelV3ToolResultPart,
} from "@ai-sdk/provider";
import { stringifyExact } from "../base/json/exact.ts";
import { partsOf, streamOf } from "../dialects/streams.ts";
import { gather } from "./gather.ts";
import type { Seen } from "./leaks/echoes.ts";
import { liftCalls } from "./leaks/lift.ts";
import { functionToolsOf, resultText } from "./prompt.ts";
import { withoutResultTags } from "./result-tags.ts";

/**
 * Tool calling for a model that has none: tools, calls and results travel as text, in the Hermes markup that
 * most open models have seen. From outside, the model takes tools and makes calls like any other.
 */
export const textProtocol: LanguageModelV3Middleware = {
  specificationVersion: "v3",
  wrapStream: ({ model, params }) => streamAsText(model, params),
  wrapGenerate: async ({ model, params }) => gather(await streamAsText(model, params)),
};

async function streamAsText(
  model: LanguageModelV3,
  options: LanguageModelV3CallOptions,
): Promise<LanguageModelV3StreamResult> {
  const tools = functionToolsOf(options);
  const result = await model.doStream({
    ...options,
    prompt: asText(options.prompt, tools),
    tools: undefined,
    toolChoice: undefined,
    // Left to run on, a small model makes up the result of its own call. The line break spares a reply that opens
    // with the tag.
    stopSequences: [...(options.stopSequences ?? []), "\n<tool_response>"],
  });
  const parts = withoutResultTags(partsOf(result.stream, options.abortSignal));
  const asked = {
    messages: options.prompt.flatMap(seenIn),
    tools: tools.map(({ name, inputSchema }) => ({ name, parameters: { ...inputSchema } })),
  };
  return { ...result, stream: streamOf(liftCalls(parts, asked, "text")) };
}

/** The system prompt is left out: under this protocol its examples are there to be copied. */
function seenIn({ role, content }: LanguageModelV3Message): Seen[] {
  if (role === "system") return [];
  return content.flatMap((part) => {
    if (part.type === "tool-result") return { role: "tool", text: resultText(part) };
    return part.type === "text" ? { role, text: part.text } : [];
  });
}

function asText(prompt: LanguageModelV3Prompt, tools: LanguageModelV3FunctionTool[]): LanguageModelV3Prompt {
  const spoken: { role: "system" | "user" | "assistant"; text: string }[] = [];
  for (const message of prompt) {
    const role = message.role === "tool" ? "user" : message.role;
    const last = spoken.at(-1);
    if (last?.role === role) last.text += `\n\n${textOf(message)}`;
    else spoken.push({ role, text: textOf(message) });
  }
  if (tools.length > 0) {
    const [first] = spoken;
    if (first?.role === "system") first.text += `\n\n${instructions(tools)}`;
    else spoken.unshift({ role: "system", text: instructions(tools) });
  }
  return spoken.map(({ role, text }) =>
    role === "system" ? { role, content: text } : { role, content: [{ type: "text", text }] },
  );
}

/** Without a line after the results, a small model copies them back in place of going on. */
const AFTER_RESULTS = "Answer me in a sentence, unless you need another tool first.";
const AFTER_ERRORS = "Make another call, or tell me in plain text what went wrong.";

const isError = ({ output }: LanguageModelV3ToolResultPart): boolean => output.type.startsWith("error");

function textOf(message: LanguageModelV3Message): string {
  if (message.role === "system") return message.content;
  const pieces = message.content.flatMap((part) => {
    if (part.type === "text") return [part.text];
    if (part.type === "tool-call") {
      return [`<tool_call>\n${spaced({ name: part.toolName, arguments: part.input })}\n</tool_call>`];
    }
    if (part.type !== "tool-result") return [];
    const outcome = isError(part) ? "Error from" : "Result of";
    // A result must not be able to close its own tag and go on in the user's voice.
    const text = `${outcome} ${part.toolName}:\n${resultText(part)}`.replaceAll(
      "</tool_response",
      "<\\/tool_response",
    );
    return [`<tool_response>\n${text}\n</tool_response>`];
  });
  if (message.role !== "tool") return pieces.join("\n");
  const hasError = message.content.some((part) => part.type === "tool-result" && isError(part));
  return `${pieces.join("\n")}\n\n${hasError ? AFTER_ERRORS : AFTER_RESULTS}`;
}

/** JSON as models write it, so that a server finds the model's own call in its cache and need not read it again. */
function spaced(value: unknown): string {
  return stringifyExact(value, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");
}

function instructions(tools: LanguageModelV3FunctionTool[]): string {
  return [
    "You can call these tools:",
    "<tools>",
    ...tools.map(({ name, description, inputSchema }) =>
      stringifyExact({ name, description, parameters: inputSchema }),
    ),
    "</tools>",
    "",
    "To call a tool, write this, once for each call, and then end your message:",
    "<tool_call>",
    '{"name": "the tool\'s name", "arguments": {"a parameter": "its value"}}',
    "</tool_call>",
    "",
    "Each result comes back in <tool_response> tags. When you need no tool, answer in plain text.",
  ].join("\n");
}
