import { expect, onTestFinished, test } from "vitest";
import { startEmbeddingsServer, topicVector } from "../testing/embeddings-server.ts";
import { listen } from "../testing/loopback.ts";
import { configuredEndpoint, endpointEmbedder, keyFor } from "./endpoint.ts";

async function started(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

test("gives each text its own vector, over several requests", async () => {
  const server = await started(startEmbeddingsServer({ apiKey: "sk-right" }));
  const texts = Array.from({ length: 70 }, (_, index) => `message ${index}`);

  const vectors = await endpointEmbedder({ ...server, apiKey: "sk-right" })(texts);

  expect(vectors).toEqual(texts.map((text) => topicVector(text, [])));
  expect(server.requests.map(({ input }) => input.length)).toEqual([32, 32, 6]);
});

test("sends neither an empty text nor a very long one", async () => {
  const server = await started(startEmbeddingsServer());
  expect(await endpointEmbedder(server)(["", "word ".repeat(10_000)])).toHaveLength(2);
  expect(server.requests[0].input.map(({ length }) => length)).toEqual([1, 1_500]);
});

test("a refusal gives the server's reason, without the key", async () => {
  const server = await started(startEmbeddingsServer({ apiKey: "sk-right" }));
  await expect(endpointEmbedder({ ...server, apiKey: "sk-wrong" })(["hello"])).rejects.toThrow(
    /refused access \(401\): “Incorrect key: Bearer \[key\]”$/,
  );
});

test("a redirect does not take the key elsewhere", async () => {
  const other = await started(startEmbeddingsServer());
  const { origin } = await started(
    listen((_, response) => response.writeHead(307, { location: `${other.baseUrl}/embeddings` }).end()),
  );
  const embed = endpointEmbedder({ baseUrl: origin, model: other.model, apiKey: "sk-secret" });
  await expect(embed(["hello"])).rejects.toThrow("redirected");
  expect(other.requests).toEqual([]);
});

test.each([
  ["<html>", "no list of embeddings"],
  ['{"data":[{"embedding":[1,null]},{"embedding":[1,2]}]}', "no list of embeddings"],
  ['{"data":[{"embedding":[1]}]}', "It sent 1 for 2 texts"],
  ['{"data":[{"embedding":[1]},{"embedding":[1,2]}]}', "differ in length"],
])("refuses the reply %s", async (body, message) => {
  const { origin } = await started(listen((_, response) => response.end(body)));
  await expect(endpointEmbedder({ baseUrl: origin, model: "m" })(["a", "b"])).rejects.toThrow(message);
});

test("a key in the environment is for its own address alone", () => {
  const env = {
    TOOLGATE_EMBEDDINGS_BASE_URL: "http://localhost:8080/v1/",
    TOOLGATE_EMBEDDINGS_MODEL: "bge",
    TOOLGATE_EMBEDDINGS_API_KEY: "own",
    OPENAI_API_KEY: "openai",
  };
  expect(configuredEndpoint(env)).toEqual({
    baseUrl: "http://localhost:8080/v1",
    model: "bge",
    apiKey: "own",
  });
  expect(keyFor("https://api.openai.com/v1", env)).toBe("openai");
  expect(keyFor("http://localhost:8080/v2", env)).toBeUndefined();
});

test("an endpoint that is half named is an error", () => {
  expect(configuredEndpoint({})).toBeUndefined();
  expect(() => configuredEndpoint({ TOOLGATE_EMBEDDINGS_MODEL: "bge" })).toThrow("BASE_URL");
  expect(() => configuredEndpoint({ TOOLGATE_EMBEDDINGS_BASE_URL: "http://localhost" })).toThrow("_MODEL");
});
