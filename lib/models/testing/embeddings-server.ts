import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { listen } from "./loopback.ts";

const MODEL = "test-embedder";
const DIMENSIONS = 256;
/** What a word of no topic adds, against 1 for a word of one. */
const OTHER_WORD = 0.25;

type Options = {
  /** Lists of words that mean the same, in lower case. */
  topics?: string[][];
  apiKey?: string;
};

/** The words of a topic share a dimension, so texts on one topic are close although they share no word. */
export function topicVector(text: string, topics: string[][]): number[] {
  const vector = new Array<number>(DIMENSIONS).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [""]) {
    const topic = topics.findIndex((words) => words.includes(word));
    const hash = createHash("sha256").update(word).digest().readUInt32BE();
    const place = topic >= 0 ? topic : topics.length + (hash % (DIMENSIONS - topics.length));
    vector[place] = (vector[place] ?? 0) + (topic >= 0 ? 1 : OTHER_WORD);
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** An OpenAI-compatible embeddings endpoint on loopback. Like OpenAI's, it refuses an empty text. */
export async function startEmbeddingsServer({ topics = [], apiKey }: Options = {}) {
  const requests: { input: string[]; authorization?: string }[] = [];
  const state = {
    /** While this is set, every request fails with that status. */
    failWith: undefined as number | undefined,
    /** Replies wait for this. */
    held: undefined as Promise<unknown> | undefined,
  };

  const { origin, close } = await listen(async (request, response) => {
    const reply = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const refuse = (status: number, message: string) => reply(status, { error: { message } });
    if (request.method !== "POST" || request.url !== "/v1/embeddings") return refuse(404, "Unknown path");
    const body = (await json(request)) as { model: string; input: string | string[] };
    const input = [body.input].flat();
    const { authorization } = request.headers;
    requests.push({ input, authorization });
    await state.held;

    if (state.failWith) return refuse(state.failWith, "The model is not loaded");
    // The key is echoed, as some servers do, so that tests can see it scrubbed.
    if (apiKey && authorization !== `Bearer ${apiKey}`) return refuse(401, `Incorrect key: ${authorization}`);
    if (body.model !== MODEL) return refuse(404, `The model '${body.model}' does not exist`);
    if (input.length === 0 || input.includes("")) return refuse(400, "The input cannot be empty");
    const data = input.map((text, index) => ({
      object: "embedding",
      index,
      embedding: topicVector(text, topics),
    }));
    // Only `index` says which text a vector is for.
    return reply(200, { object: "list", model: MODEL, data: data.toReversed() });
  });
  return Object.assign(state, { baseUrl: `${origin}/v1`, model: MODEL, requests, close });
}
