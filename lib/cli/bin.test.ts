import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { LIMITS } from "../base/limits.ts";
import { fileOf, runBin, startBin } from "./testing/run.ts";

const TOOLS = [{ name: "git_status", description: "Show the status" }];

test("check reads standard input, and a rejection is exit code 1", async () => {
  const { stdout, status } = await runBin(["check", fileOf(TOOLS)], '{"name": "git_staus"}');
  expect(stdout).toContain("│   • git_status - Show the status");
  expect(status).toBe(1);
});

test("help has examples, and is no error", async () => {
  const { stdout, status } = await runBin(["eval", "--help"]);
  expect(stdout).toContain("$ toolgate eval ");
  expect(status).toBe(0);
});

test.each([
  [["lint", "absent.json"], "not-found", "absent.json: There is no such file."],
  [["lint", "x", "--ignore", "styl"], "invalid-usage", "The checks are unusable, "],
  [["eval", "x", "--min-correct", "0.9"], "invalid-usage", 'such as 90%. See "toolgate eval --help".'],
  [["check", "-"], "invalid-usage", "Only one input can come from standard input."],
])("%j --json is exit code 2, with the API's error shape", async (args, code, message) => {
  const { stdout, stderr, status } = await runBin([...args, "--json"]);
  expect(JSON.parse(stdout)).toEqual({ error: { code, message: expect.stringContaining(message) } });
  expect({ stderr, status }).toEqual({ stderr: "", status: 2 });
});

test("an error shows the control characters that it quotes", async () => {
  const { stderr, status } = await runBin(["lint\x1b[2J"]);
  expect(stderr).toContain("error: unknown command 'lint\\u001b[2J'");
  expect(status).toBe(2);
});

test("a closed pipe changes nothing but the output", async () => {
  const child = startBin(["check", fileOf(TOOLS)]);
  child.stdout.destroy();
  child.stdin.end('{"name": "git_status"}\n'.repeat(5000));
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
});

test("input past the limit is refused without waiting for its end", async () => {
  const child = startBin(["lint", "-", "--json"]);
  child.stdin.write(Buffer.alloc(LIMITS.requestBytes + 1, " "));
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  expect(JSON.parse(stdout).error.code).toBe("too-large");
  expect(status).toBe(2);
});
