/** The model interfaces of AI SDK 6 and 7. The wrapper is written against the first, and passes on what the second adds. */
const VERSIONS = ["v3", "v4"] as const;

type Member = "specificationVersion" | "provider" | "modelId" | "supportedUrls" | "doGenerate" | "doStream";

/** The SDK's `LanguageModel`, described without its types, since a project has those of only one version. */
export type AnyModel = string | Record<Member, unknown>;

/** A model of the same interface as the one that was wrapped. */
export type GuardedModel<Model extends AnyModel> = Model extends Record<Member, unknown> & {
  specificationVersion: (typeof VERSIONS)[number];
}
  ? Pick<Model, Member>
  : never;

/** @throws {TypeError} */
export function requireKnownVersion(model: AnyModel): void {
  if (typeof model !== "object" || !model?.specificationVersion)
    throw new TypeError("withToolgate takes a provider's model object. For a model's id, pass gateway(id).");
  if (!VERSIONS.some((version) => version === model.specificationVersion)) {
    throw new TypeError(
      `withToolgate works with AI SDK 6 and 7, and this model is from another version (its interface is ${model.specificationVersion}, not ${VERSIONS.join(" or ")}). Install a provider for one of them, such as @ai-sdk/openai@4 for ai@7, or use Toolgate's proxy.`,
    );
  }
}
