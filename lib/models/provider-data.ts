import type { LanguageModelV3, SharedV3ProviderMetadata, SharedV3ProviderOptions } from "@ai-sdk/provider";
import * as z from "zod";
import type { ProviderData } from "../conversation/message.ts";
import { injectionSchema } from "../events/model.ts";

/** What our own models and middleware say about a stream part, under the key `toolgate`. */
const marksSchema = z.object({
  injected: injectionSchema.optional(),
  leaked: z.string().optional(),
  refused: z.string().optional(),
  notes: z.array(z.string()).optional(),
  estimated: z.boolean().optional(),
});

export function marksOf(metadata: SharedV3ProviderMetadata | undefined): z.infer<typeof marksSchema> {
  return marksSchema.safeParse(metadata?.toolgate).data ?? {};
}

export function originOf(model: LanguageModelV3): string {
  return `${model.provider}/${model.modelId}`;
}

/** Adds a part's metadata to what is kept for replay, and records which model it came from. */
export function keepData(
  kept: ProviderData | undefined,
  metadata: SharedV3ProviderMetadata | undefined,
  origin: string,
): ProviderData | undefined {
  const entries = Object.entries(metadata ?? {}).filter(([provider]) => provider !== "toolgate");
  if (entries.length === 0) return kept;
  const merged = entries.map(([provider, data]) => [provider, { ...kept?.[provider], ...data }]);
  return { ...kept, ...Object.fromEntries(merged), origin: { model: origin } };
}

/** Signatures and encrypted reasoning go back only to the model that made them: any other refuses them. */
export function replayData(
  kept: ProviderData | undefined,
  origin: string | undefined,
): SharedV3ProviderOptions | undefined {
  const { origin: madeBy, toolgate: _marks, ...data } = kept ?? {};
  return origin !== undefined && madeBy?.model === origin ? data : undefined;
}
