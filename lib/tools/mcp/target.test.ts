import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { redactorFor } from "./target.ts";

const env = (variables) => ({ command: "server", args: [], env: variables });
const args = (...given) => ({ command: "server", args: given, env: {} });
const url = (rest) => ({ url: `https://mcp.example.com${rest}`, headers: {} });

test.each([
  ["hunter2", env({ DATABASE_URL: "postgres://app:hunter2@db/shop" })],
  ["p@ss word", env({ DATABASE_URL: "postgres://app:p%40ss%20word@db/shop" })],
  ["postgres:postgres", env({ DATABASE_URL: "postgres://postgres:postgres@db/shop" })],
  ["hunter2", env({ DB: "Server=db;Password=hunter2;Port=1433" })],
  ["hunter2", env({ HEADERS: '{"Authorization": "Bearer hunter2"}' })],
  ["ghp_abc", env({ GITHUB_PAT: "ghp_abc" })],
  ["hunter2", env({ DB_PASS: "hunter2" })],
  ["hunter2", env({ OPENAIKEY: "hunter2" })],
  ["/k3Jx+9aQ", env({ AWS_SECRET_ACCESS_KEY: "/k3Jx+9aQ" })],
  ["hunter2-more", env({ A_TOKEN: "hunter2", B_TOKEN: "hunter2-more", C_TOKEN: "secret" })],
  ["hunter2", args("redis://:hunter2@cache:6379")],
  ["hunter2", args("--token", "hunter2")],
  ["two words", args("--api-key=two words")],
  ["hunter2", args("-e", "API_KEY=hunter2")],
  ["hunter2", args("--header", "Authorization:Bearer hunter2")],
  ["k3Jx9aQ27bLm", url("/s/k3Jx9aQ27bLm/mcp")],
  ["0b1e6c1a-7f3d-4c58-9a21-123456789012", url("/0b1e6c1a-7f3d-4c58-9a21-123456789012")],
  ["hunter2", url("/mcp?mode=fast&api_key=hunter2")],
  ["k3Jx9aQ27bLm", url("/mcp?mode=fast&k=k3Jx9aQ27bLm")],
  ["hunter2", url("/mcp?hunter2")],
])("hides %s of %j", (secret, target) => {
  expect(redactorFor(target)({ text: `It is ${secret}.` })).toEqual({ text: "It is [secret]." });
});

test.each([
  [tmpdir(), env({ HOME: tmpdir(), PWD: tmpdir(), APPLICATION_CREDENTIALS: tmpdir() })],
  ["8080 4096 true SHOP", env({ PORT: "8080", MAX_TOKENS: "4096", USE_AUTH: "true", PROJECT_KEY: "SHOP" })],
  [
    "postgres 5432 analytics2026",
    env({ DATABASE_URL: "postgres://postgres:postgres@db:5432/analytics2026" }),
  ],
  ["./id.pem oauth docs", args("--key", "./id.pem", "--auth", "oauth", "--no-auth", "docs")],
  ["--verbose 8080/users", args("--auth", "--verbose", "http://auth:8080/users/@me")],
  ["v1beta1 my-project-2026 readonly", url("/v1beta1/my-project-2026/mcp?mode=readonly")],
])("leaves %s of %j", (text, target) => {
  expect(redactorFor(target)(text)).toBe(text);
});
