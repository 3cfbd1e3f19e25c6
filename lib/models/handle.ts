import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { WireRules } from "../dialects/wire-rules.ts";
import type { ModelRequest } from "../events/model.ts";

/** Follows one request on the wire, beneath any middleware. */
export type WireWatcher = {
  /** Awaited just before the request leaves. */
  onSend(request: ModelRequest): Promise<void>;
  /** Bytes of the reply arrived, whether or not they amount to a stream part yet. */
  onActivity(): void;
};

/** A model, with what it takes to talk to it. `languageModel` may be replaced by a wrapped one. */
export type ModelHandle = {
  languageModel: LanguageModelV3;
  /** How long the model may stay silent. */
  timeoutMs?: number;
  callOptions?: Pick<LanguageModelV3CallOptions, "temperature" | "maxOutputTokens">;
  /** What the provider demands of a conversation. */
  rules?: WireRules;
  /** Watches the request that will carry `signal`, the one thing that every middleware passes on as it is. */
  watch?(signal: AbortSignal, watcher: WireWatcher): void;
  /** Removes the key from text that came from the server. */
  redact?(text: string): string;
};
