import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3StreamResult,
} from "@ai-sdk/provider";
import { wrapLanguageModel } from "ai";
import { markValue, stringifyExact } from "../base/json/exact.ts";
import { fail, ModelFailure, redactor } from "../dialects/failure.ts";
import { rulesFor } from "../dialects/wire-rules.ts";
import type { RealModel } from "../events/model.ts";
import { boundThinking } from "./bound-thinking.ts";
import { resolveEndpoint } from "./endpoint.ts";
import { gather } from "./gather.ts";
import type { ModelHandle, WireWatcher } from "./handle.ts";
import { checkKey, send } from "./http.ts";
import { describeRequest } from "./prompt.ts";
import { type Post, PROVIDERS } from "./providers.ts";
import { textProtocol } from "./text-protocol.ts";

/** A handle on a real model. It uses the address and the key that it is given, never the environment's. */
export function connectModel(model: RealModel, access: { apiKey?: string }): ModelHandle {
  const { baseUrl } = resolveEndpoint(model, {});
  const apiKey = access.apiKey?.trim() ?? "";
  const redact = redactor(apiKey);
  const watchers = new WeakMap<AbortSignal, WireWatcher>();

  async function doStream(options: LanguageModelV3CallOptions): Promise<LanguageModelV3StreamResult> {
    checkKey(apiKey);
    const watcher = options.abortSignal && watchers.get(options.abortSignal);
    const post: Post = async (url, init, body) => {
      // Google puts the model's name in the path, where `../` would take the key to another one.
      if (!new URL(url).href.startsWith(`${baseUrl}/`)) {
        throw new ModelFailure(fail("refused", "This is not the name of a model. Check the model settings."));
      }
      await watcher?.onSend({ ...describeRequest(options), http: { url, body } });
      return send(url, { ...init, body: stringifyExact(body) }, { redact, onActivity: watcher?.onActivity });
    };
    const marked = { ...options, ...markValue({ prompt: options.prompt, tools: options.tools }) };
    return PROVIDERS[model.provider]({ id: model.id, baseUrl, apiKey, post }, marked);
  }

  const native: LanguageModelV3 = {
    specificationVersion: "v3",
    provider: model.provider,
    modelId: model.id,
    supportedUrls: {},
    doStream,
    doGenerate: async (options) => gather(await doStream(options)),
  };
  return {
    languageModel: wrapLanguageModel({
      model: native,
      middleware: model.protocol === "text" ? textProtocol : boundThinking,
    }),
    timeoutMs: model.timeoutMs,
    callOptions: { temperature: model.temperature, maxOutputTokens: model.maxOutputTokens },
    rules: rulesFor(model),
    watch: (signal, watcher) => watchers.set(signal, watcher),
    redact,
  };
}
