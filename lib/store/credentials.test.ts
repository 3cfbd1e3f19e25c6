import { expect, test } from "vitest";
import { withoutCredentials } from "./credentials.ts";

const SECRET = "sk-0123456789";
const SCHEMA = { properties: { api_key: { type: "string", description: "The key" } }, required: ["api_key"] };

test.each([
  (key) => ({ api_key: key, APIKey: key, apikey: key, clientSecret: key, aws_secret_access_key: key }),
  (key) => ({
    extra_body: { provider: [{ azure_ad_token: key }] },
    metadata: { user: "ann", password: key },
  }),
  (key) => ({
    extra_headers: { Authorization: key, "Helicone-Auth": key, "Ocp-Apim-Subscription-Key": key },
  }),
  (key) => ({ api_keys: [key], vertex_credentials: { private: key } }),
  (key) => ({ tools: [{ type: "mcp", authorization: key, headers: { "x-api-key": key } }] }),
  (key) => ({ data_sources: [{ parameters: { authentication: { key } } }] }),
  (key) => ({ api_base: `https://example.com/v1?v=1&key=${key}`, proxy: `http://${key}@example.com` }),
  (key) => ({ metadata: { config: JSON.stringify({ token: key }) } }),
])("blanks the credentials of body %#", (bodyWith) => {
  expect(withoutCredentials(JSON.stringify(bodyWith(SECRET)))).toEqual({
    text: JSON.stringify(bodyWith("[key]")),
    secrets: [SECRET],
  });
});

test("changes no other character, however a key is spelled", () => {
  const bodyWith = (key, bearer) =>
    `{ "seed": 12345678901234567891,\n "api\\u005fkey" : "${key}", "h": [["A", "${bearer}"]], "n": 1.0 }`;
  expect(withoutCredentials(bodyWith('a\\"b', `Bearer ${SECRET}`)).text).toBe(bodyWith("[key]", "[key]"));
});

test.each([
  { messages: [{ role: "user", content: '{"api_key": "mine"}', api_key: "said" }] },
  { tools: [{ function: { name: "a", parameters: { ...SCHEMA, default: { token: "none" } } } }] },
  { response_format: { json_schema: { schema: SCHEMA } } },
  {
    max_tokens: 1000000,
    prompt_cache_key: "chat-1",
    eos_token: "</s>",
    api_key: "",
    metadata: { author: "Ann", monkey: "yes" },
  },
])("keeps body %# as it is", (body) => {
  expect(withoutCredentials(JSON.stringify(body)).text).toBe(JSON.stringify(body));
});

test("an MCP server that the messages define loses its key", () => {
  const server = { type: "mcp", server_url: "https://mcp.test/", authorization: "sk-of-the-server" };
  const { text } = withoutCredentials(
    JSON.stringify({ input: [{ type: "additional_tools", tools: [server] }] }),
  );
  expect(JSON.parse(text).input[0].tools).toEqual([{ ...server, authorization: "[key]" }]);
});
