import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3Text,
  LanguageModelV3ToolCall,
} from "@ai-sdk/provider";
import { wrapLanguageModel } from "ai";
import type { CallFault, Injection } from "../../events/model.ts";
import { damage, type FaultContext } from "./damage.ts";

/** Returns the same object when the fault cannot apply. */
type Damager = (call: LanguageModelV3ToolCall) => LanguageModelV3ToolCall | LanguageModelV3Text;

/** A model that damages the first tool call of each reply, and marks it as injected. */
export function withFault(model: LanguageModelV3, fault: CallFault, context: FaultContext): LanguageModelV3 {
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      async wrapGenerate({ doGenerate, params }) {
        const result = await doGenerate();
        const first = result.content.find((part) => part.type === "tool-call");
        if (!first) return result;
        const damaged = damagerFor(fault, context, params)(first);
        const content = result.content.map((part) => (part === first ? damaged : part));
        const hasCalls = content.some(({ type }) => type === "tool-call");
        const finishReason = hasCalls ? result.finishReason : withoutCalls(result.finishReason);
        return { ...result, content, finishReason };
      },
      async wrapStream({ doStream, params }) {
        const result = await doStream();
        return { ...result, stream: result.stream.pipeThrough(damaging(damagerFor(fault, context, params))) };
      },
    },
  });
}

function damagerFor(
  fault: CallFault,
  context: FaultContext,
  { prompt }: LanguageModelV3CallOptions,
): Damager {
  return (call) => {
    const original = { name: call.toolName, arguments: call.input };
    const damaged = damage(original, fault, context, prompt);
    if (!damaged) return call;
    const injected: Injection = { kind: fault.kind, original };
    const providerMetadata = {
      ...call.providerMetadata,
      toolgate: { ...call.providerMetadata?.toolgate, injected },
    };
    if ("text" in damaged) return { type: "text", text: damaged.text, providerMetadata };
    return { ...call, toolName: damaged.name, input: damaged.arguments, providerMetadata };
  };
}

function damaging(damager: Damager): TransformStream<LanguageModelV3StreamPart, LanguageModelV3StreamPart> {
  let targetId: string | undefined;
  let isDone = false;
  let calls = 0;
  // The first call's streamed fragments would show it undamaged, so they are sent only if the fault does not
  // apply.
  const held: LanguageModelV3StreamPart[] = [];

  function replace(part: LanguageModelV3StreamPart): LanguageModelV3StreamPart[] {
    if (part.type === "finish") {
      return [
        ...held.splice(0),
        isDone && calls === 0 ? { ...part, finishReason: withoutCalls(part.finishReason) } : part,
      ];
    }
    const id = callIdOf(part);
    targetId ??= id;
    if (isDone || id === undefined || id !== targetId) return [part];
    if (part.type !== "tool-call") {
      held.push(part);
      return [];
    }
    isDone = true;
    const fragments = held.splice(0);
    const damaged = damager(part);
    if (damaged.type === "tool-call") return damaged === part ? [...fragments, part] : [damaged];
    return [
      { type: "text-start", id, providerMetadata: damaged.providerMetadata },
      { type: "text-delta", id, delta: damaged.text },
      { type: "text-end", id },
    ];
  }

  return new TransformStream({
    transform(part, controller) {
      for (const sent of replace(part)) {
        if (sent.type === "tool-call") calls++;
        controller.enqueue(sent);
      }
    },
    flush(controller) {
      for (const part of held) controller.enqueue(part);
    },
  });
}

function callIdOf(part: LanguageModelV3StreamPart): string | undefined {
  if (part.type === "tool-call") return part.toolCallId;
  const isFragment =
    part.type === "tool-input-start" || part.type === "tool-input-delta" || part.type === "tool-input-end";
  return isFragment ? part.id : undefined;
}

/** A server that took the only call for text would report an ordinary stop. */
function withoutCalls(reason: LanguageModelV3FinishReason): LanguageModelV3FinishReason {
  return reason.unified === "tool-calls" ? { unified: "stop", raw: undefined } : reason;
}
