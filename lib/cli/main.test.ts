import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("main.ts", import.meta.url));

test.each([
  [["--host", "0.0.0.0"], "Set TOOLGATE_TOKEN"],
  [["--port", "http"], "Use a number from 0 to 65535"],
  [["--data-dir", MAIN], "cannot be opened"],
  [[], "no scheme or wildcard", { TOOLGATE_ALLOWED_HOSTS: "a.example:80,https://b.example" }],
  [[], "has 'localhost:8080/v1'", { TOOLGATE_ALLOWED_UPSTREAMS: "http://a.example, localhost:8080/v1" }],
])("serve %j refuses to start, and says: %s", (flags, advice, settings = {}) => {
  const { status, stderr } = spawnSync(process.execPath, ["--import", "tsx", MAIN, "serve", ...flags], {
    env: { PATH: process.env.PATH, ...settings },
    encoding: "utf8",
    timeout: 25_000,
  });
  expect(stderr).toContain(advice);
  expect(status).toBe(2);
});
