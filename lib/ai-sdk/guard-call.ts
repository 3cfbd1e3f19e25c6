import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { agentCatalog } from "../agent/catalog.ts";
import { valueAt } from "../base/json/value.ts";
import { readMessages } from "../conversation/follow.ts";
import type { Message } from "../conversation/message.ts";
import { signedCall } from "../dialects/signatures.ts";
import { type Part, partsOf } from "../dialects/streams.ts";
import { CUSTOM_PARAMETERS } from "../dialects/tools.ts";
import { rulesForAny } from "../dialects/wire-rules.ts";
import type { ModelCall } from "../events/model.ts";
import { type Guarded, type GuardHost, guard } from "../guard/guard.ts";
import { acceptedTool, buildPrompt } from "../models/prompt.ts";
import { originOf, replayData } from "../models/provider-data.ts";
import type { Config, Embed, Tool } from "../validator/index.ts";
import { CUSTOM_TOOL, CustomTools } from "./custom-tools.ts";

export type SdkHost = Pick<GuardHost, "journal" | "emit" | "approve"> & {
  model: LanguageModelV3;
  config: Config;
  embed?: Embed;
  ask(call: LanguageModelV3CallOptions, step: number): Promise<ReadableStream<Part>>;
};

/** Guards one call of an AI SDK model. It emits all of the reply but its finish. */
export async function guardSdkCall(
  call: LanguageModelV3CallOptions,
  { model, config, embed, ask, ...host }: SdkHost,
): Promise<Guarded> {
  const { abortSignal: signal = new AbortController().signal } = call;
  const catalog = agentCatalog(config, toolsOf(call), callableIn(call), embed);
  const custom = new CustomTools(call);
  const guarded = await guard({
    ...host,
    signal,
    mode: "enforce",
    catalog,
    conversation: catalog.conversationOf(readMessages(call.prompt)),
    wantsText: call.toolChoice?.type === "none" || call.responseFormat?.type === "json",
    origin: originOf(model),
    async *ask(step, corrections) {
      const parts = partsOf(
        await ask(corrected(withAcceptedTools(call, model), corrections, model), step),
        signal,
      );
      for await (const part of parts)
        if (step === 1 || part.type !== "stream-start") yield custom.forGates(part);
    },
  });
  if (guarded.ok)
    for (const part of guarded.calls.flatMap((each, position) =>
      partsOfCall(custom.forAgent(each), position, model),
    ))
      host.emit(part);
  return guarded;
}

/** The tools of an AI SDK call. Only its provider knows the parameters of one that the provider defines. */
function toolsOf({ tools = [] }: LanguageModelV3CallOptions): Tool[] {
  return tools.map((tool) =>
    tool.type === "function"
      ? { name: tool.name, description: tool.description, parameters: { ...tool.inputSchema } }
      : { name: tool.name, parameters: tool.id === CUSTOM_TOOL ? CUSTOM_PARAMETERS : {} },
  );
}

/** The only tools that the call lets the model use, if it names any. OpenAI's list is a provider option. */
function callableIn({ toolChoice, providerOptions = {} }: LanguageModelV3CallOptions): string[] | undefined {
  if (toolChoice?.type === "none") return [];
  const listed = Object.values(providerOptions).map((options) =>
    valueAt(options, ["allowedTools", "toolNames"]),
  );
  return listed.find(Array.isArray) ?? (toolChoice?.type === "tool" ? [toolChoice.toolName] : undefined);
}

/** The call, with tools that the model's provider accepts. */
export function withAcceptedTools(
  call: LanguageModelV3CallOptions,
  model: LanguageModelV3,
): LanguageModelV3CallOptions {
  const rules = rulesForAny(model);
  return {
    ...call,
    tools: call.tools?.map((tool) => (tool.type === "function" ? acceptedTool(tool, rules) : tool)),
  };
}

/** The call again, with the rejected replies and their answers after its own messages. */
function corrected(
  call: LanguageModelV3CallOptions,
  corrections: Message[],
  model: LanguageModelV3,
): LanguageModelV3CallOptions {
  if (corrections.length === 0) return call;
  const messages: Message[] = [{ role: "user", text: "(The call's own messages.)" }, ...corrections];
  const handle = { languageModel: model, rules: rulesForAny(model) };
  const [_standIn, ...added] = buildPrompt({ system: "", messages, tools: toolsOf(call) }, handle).prompt;
  const custom = new CustomTools(call);
  return { ...call, prompt: [...call.prompt, ...added.map((message) => custom.forModel(message))] };
}

function partsOfCall(
  { id, name: toolName, arguments: input, providerData }: ModelCall,
  position: number,
  model: LanguageModelV3,
): Part[] {
  const providerMetadata = signedCall(
    replayData(providerData, originOf(model)),
    position,
    rulesForAny(model),
  );
  return [
    { type: "tool-input-start", id, toolName },
    { type: "tool-input-delta", id, delta: input },
    { type: "tool-input-end", id },
    { type: "tool-call", toolCallId: id, toolName, input, ...(providerMetadata && { providerMetadata }) },
  ];
}
