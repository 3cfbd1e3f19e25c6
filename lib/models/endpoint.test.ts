import { expect, test } from "vitest";
import { configuredServers, resolveEndpoint } from "./endpoint.ts";

const GATEWAY = "https://gateway.example/v1";

test("a hosted provider has a default address, which its key goes to", () => {
  const env = { OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: " a\n", GOOGLE_GENERATIVE_AI_API_KEY: "" };
  expect(
    (["openai", "anthropic", "google"] as const).map((provider) => resolveEndpoint({ provider }, env)),
  ).toEqual([
    { baseUrl: "https://api.openai.com/v1", envKey: "o" },
    { baseUrl: "https://api.anthropic.com/v1", envKey: "a" },
    { baseUrl: "https://generativelanguage.googleapis.com/v1beta" },
  ]);
});

test("a key goes to the address configured with it, however that is spelled", () => {
  const env = { TOOLGATE_MODEL_BASE_URL: `${GATEWAY}/`, TOOLGATE_MODEL_API_KEY: "k" };
  const server = { provider: "openai-compatible", baseUrl: "https://GATEWAY.example:443/v1" } as const;
  expect(resolveEndpoint(server, env)).toEqual({ baseUrl: GATEWAY, envKey: "k" });
});

test.each([
  "https://api.openai.com/v1",
  "http://gateway.example/v1",
  "https://gateway.example:8443/v1",
  "https://gateway.example.other.example/v1",
  "https://gateway.example/v1/../other",
  "https://gateway.example/v1/more",
])("and not to %s", (baseUrl) => {
  const env = { OPENAI_BASE_URL: GATEWAY, OPENAI_API_KEY: "k", TOOLGATE_MODEL_API_KEY: "t" };
  for (const provider of ["openai", "openai-compatible"] as const) {
    expect(resolveEndpoint({ provider, baseUrl }, env).envKey).toBeUndefined();
  }
});

test("a key whose address is not valid goes nowhere", () => {
  const env = { OPENAI_BASE_URL: "gateway.example", OPENAI_API_KEY: "k" };
  expect(resolveEndpoint({ provider: "openai" }, env).envKey).toBeUndefined();
  expect(configuredServers(env)).toEqual([]);
});

test("the configured servers are listed without their keys", () => {
  const env = {
    TOOLGATE_MODEL_BASE_URL: GATEWAY,
    ANTHROPIC_BASE_URL: "https://claude.example",
    ANTHROPIC_API_KEY: "a",
    OPENROUTER_API_KEY: "r",
  };
  expect(configuredServers(env)).toEqual([
    { provider: "openai-compatible", baseUrl: GATEWAY, hasKey: false },
    { provider: "anthropic", baseUrl: "https://claude.example/v1", hasKey: true },
    { provider: "openai-compatible", baseUrl: "https://openrouter.ai/api/v1", hasKey: true },
  ]);
});
