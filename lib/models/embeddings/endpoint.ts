import * as z from "zod";
import { parseJson } from "../../base/json/value.ts";
import { firstCodePoints } from "../../base/text.ts";
import { explain, redactor } from "../../dialects/failure.ts";
import { baseUrlSchema } from "../../events/model.ts";
import { normalize, resolveEndpoint } from "../endpoint.ts";
import { checkKey, send } from "../http.ts";
import { EmbeddingError } from "./error.ts";

type Environment = Record<string, string | undefined>;

/** A server that answers `POST {baseUrl}/embeddings` as OpenAI's does. */
export type EmbeddingsEndpoint = { baseUrl: string; model: string; apiKey?: string };

/** The most that Text Embeddings Inference takes by default. Other servers take more. */
const TEXTS_PER_REQUEST = 32;
/** Some servers refuse a text that is too long for their model, which for small models is 512 tokens. */
const TEXT_LENGTH = 1_500;
const TIMEOUT_MS = 60_000;

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

/** An `embed` that asks the endpoint. It rejects with an `EmbeddingError`. */
export function endpointEmbedder(
  endpoint: EmbeddingsEndpoint,
): (texts: readonly string[]) => Promise<number[][]> {
  return async (texts) => {
    const vectors: number[][] = [];
    for (let from = 0; from < texts.length; from += TEXTS_PER_REQUEST)
      vectors.push(...(await ask(endpoint, texts.slice(from, from + TEXTS_PER_REQUEST))));
    return vectors;
  };
}

async function ask(
  { baseUrl, model, apiKey = "" }: EmbeddingsEndpoint,
  texts: string[],
): Promise<number[][]> {
  const failure = (why: string) =>
    new EmbeddingError(`The embeddings endpoint ${baseUrl} gave no vectors. ${why}`);
  const redact = redactor(apiKey);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  // OpenAI refuses an empty text.
  const input = texts.map((text) => firstCodePoints(text, TEXT_LENGTH) || " ");
  let reply: string;
  try {
    checkKey(apiKey);
    const headers = {
      "content-type": "application/json",
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    };
    const init = { method: "POST", headers, body: JSON.stringify({ model, input }), signal };
    reply = await (await send(`${normalize(baseUrl)}/embeddings`, init, { redact })).text();
  } catch (thrown) {
    if (signal.aborted) throw failure(`It did not answer within ${TIMEOUT_MS / 1000} s.`);
    const { code, message } = explain(thrown, redact).error;
    if (code === "cut-off") throw failure("Its reply broke off.");
    // The advice that ends some of these messages is about chat models.
    throw failure(message.replace(/ Check the (?:API key in the )?model settings.*$/, ""));
  }

  const data = replySchema.safeParse(parseJson(reply)).data?.data;
  if (!data)
    throw failure("Its reply is no list of embeddings. Check the address, which usually ends in /v1.");
  if (data.length !== texts.length) throw failure(`It sent ${data.length} for ${texts.length} texts.`);
  if (data.some(({ embedding }) => embedding.length !== data[0]?.embedding.length))
    throw failure("Those that it sent differ in length.");
  return data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
}

/**
 * The endpoint that the environment names, with its key.
 * @throws {EmbeddingError} when it is only half named, since another model must not stand in for it.
 */
export function configuredEndpoint(env: Environment): EmbeddingsEndpoint | undefined {
  const [address, model] = [env.TOOLGATE_EMBEDDINGS_BASE_URL?.trim(), env.TOOLGATE_EMBEDDINGS_MODEL?.trim()];
  if (!address && !model) return undefined;
  const baseUrl = configuredAddress(env);
  if (!baseUrl)
    throw new EmbeddingError(
      "Set TOOLGATE_EMBEDDINGS_BASE_URL to an http or https address, with no user, password or query.",
    );
  if (!model) throw new EmbeddingError(`Set TOOLGATE_EMBEDDINGS_MODEL to a model that ${baseUrl} serves.`);
  return { baseUrl, model, apiKey: keyFor(baseUrl, env) };
}

/** The key that the environment holds for exactly this address: the embeddings' own, or else a chat model's. */
export function keyFor(baseUrl: string, env: Environment): string | undefined {
  const own = configuredAddress(env) === normalize(baseUrl) && env.TOOLGATE_EMBEDDINGS_API_KEY?.trim();
  return own || resolveEndpoint({ provider: "openai-compatible", baseUrl }, env).envKey;
}

export function configuredAddress(env: Environment): string | undefined {
  const address = baseUrlSchema.safeParse(env.TOOLGATE_EMBEDDINGS_BASE_URL?.trim()).data;
  return address && normalize(address);
}
