import type { LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { clip } from "../base/text.ts";
import type { Message, Reasoning } from "../conversation/message.ts";
import { withUniqueIds } from "../dialects/call-ids.ts";
import { cutOff, type FailedReply, fail, tooLarge } from "../dialects/failure.ts";
import { REPLY_LIMITS } from "../dialects/limits.ts";
import { isEmptyArguments, joinNameless } from "../dialects/nameless.ts";
import { isThinkingBlock } from "../dialects/signatures.ts";
import type { Part } from "../dialects/streams.ts";
import type { Finish } from "../dialects/usage.ts";
import type { ModelCall, Usage } from "../events/model.ts";
import { keepData, marksOf } from "./provider-data.ts";

export type Answer = {
  ok: true;
  text: string;
  reasoning: Reasoning[];
  calls: ModelCall[];
  finishReason: string;
  usage: Usage;
};

type ReasoningPart = Extract<Part, { type: `reasoning-${string}` }>;

/** Collects the parts of one reply, and judges whether it can be acted on. */
export class Reply {
  private text = "";
  private readonly reasoning: Reasoning[] = [];
  private readonly openReasoning = new Map<string, Reasoning>();
  private readonly calls: ModelCall[] = [];

  /** Each block of reasoning that did not open the reply, with what came before it. */
  private readonly preceded = new Map<Reasoning, "text" | "call">();

  constructor(private readonly origin: string) {}

  add(part: Part): void {
    if (part.type === "text-delta") this.text += part.delta;
    else if (part.type === "tool-call" && !part.providerExecuted) this.calls.push(this.callOf(part));
    else if (
      part.type === "reasoning-start" ||
      part.type === "reasoning-delta" ||
      part.type === "reasoning-end"
    ) {
      this.addReasoning(part);
    }
  }

  finish({ finishReason, usage, providerMetadata }: Finish, messages: Message[]): Answer | FailedReply {
    if (this.calls.length > REPLY_LIMITS.calls) return tooLarge(`${REPLY_LIMITS.calls} calls`);
    const joined = joinNameless(this.calls, ({ refused }) => refused !== undefined);
    // Markup beside a call that the server refused may be that very call.
    const refused = joined.find((call) => call.refused)?.refused;
    const marked = joined.map((call) => (refused && call.leaked ? { ...call, refused } : call));
    const calls = withUniqueIds(marked, messages);
    const { estimated } = marksOf(providerMetadata);
    return (
      objection(finishReason, this.text, calls) ?? {
        ok: true,
        text: calls.length > 0 ? this.text.trim() : this.text,
        reasoning: this.replayableReasoning().filter(({ text, providerData }) => text !== "" || providerData),
        calls,
        finishReason:
          finishReason.unified === "stop" && calls.length > 0 ? "tool-calls" : finishReason.unified,
        usage: {
          inputTokens: usage.inputTokens.total,
          outputTokens: usage.outputTokens.total,
          ...(estimated && { estimated }),
        },
      }
    );
  }

  /** Whether a thinking block of Claude's followed this in the reply, and is therefore bound to it. */
  thinksAfter(what: "text" | "call"): boolean {
    return [...this.preceded].some(
      ([block, before]) => before === what && isThinkingBlock(block.providerData),
    );
  }

  /** A reply is replayed with its reasoning first. Claude refuses a block that has moved, and takes all or none. */
  private replayableReasoning(): Reasoning[] {
    const wouldMove = this.thinksAfter("text") || this.thinksAfter("call");
    return wouldMove ? this.reasoning.map(({ text }) => ({ text })) : this.reasoning;
  }

  private addReasoning(part: ReasoningPart): void {
    let block = this.openReasoning.get(part.id);
    if (!block) {
      block = { text: "" };
      this.reasoning.push(block);
      if (this.calls.length > 0) this.preceded.set(block, "call");
      else if (this.text !== "") this.preceded.set(block, "text");
      this.openReasoning.set(part.id, block);
    }
    if (part.type === "reasoning-delta") block.text += part.delta;
    if (part.type === "reasoning-end") this.openReasoning.delete(part.id);
    const providerData = keepData(block.providerData, part.providerMetadata, this.origin);
    if (providerData) block.providerData = providerData;
  }

  private callOf({ toolCallId, toolName, input, providerMetadata }: LanguageModelV3ToolCall): ModelCall {
    const { injected, leaked, refused, notes } = marksOf(providerMetadata);
    const providerData = keepData(undefined, providerMetadata, this.origin);
    return {
      id: toolCallId,
      name: toolName,
      arguments: input,
      ...(leaked && { leaked }),
      ...(refused && { refused }),
      ...(notes?.length ? { notes } : {}),
      ...(injected && { injected }),
      ...(providerData && { providerData }),
    };
  }
}

/** Why a reply that ended this way cannot be acted on, if it cannot. */
function objection({ unified, raw }: Finish["finishReason"], text: string, calls: ModelCall[]) {
  const given = raw ? ` (${clip(raw, 60)})` : "";
  const isSilent = text.trim() === "" && calls.length === 0;
  // The SDK makes up a finish part for a stream that merely stopped: 6 without a reason, 7 with one of its own.
  if ((unified === "other" || unified === "error") && raw === undefined) return cutOff();
  if ((unified as string) === "interrupted") return cutOff();
  if (unified === "error" || (unified === "other" && (isSilent || /abort|error|cancel/i.test(given)))) {
    return fail("bad-response", `The provider abandoned the reply${given}. Try again.`);
  }
  if (unified === "content-filter" && (isSilent || calls.length > 0)) {
    return fail("refused", `The provider's content filter stopped the reply${given}. Reword the message.`);
  }
  // Arguments that were cut short are rejected later. Ones that never began would pass for "no arguments".
  const last = calls.at(-1);
  if (unified === "length" && (isSilent || (last && isEmptyArguments(last.arguments)))) {
    const unsaid = last ? "the arguments of its call" : "an answer";
    const advice = "Raise the limit in the model settings.";
    return fail("cut-off", `The model reached its output token limit before it wrote ${unsaid}. ${advice}`);
  }
  return undefined;
}
