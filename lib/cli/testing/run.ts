import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";

const MAIN = fileURLToPath(new URL("../main.ts", import.meta.url));

/** The path of a file that holds this text or value, until the test ends. */
export function fileOf(content) {
  const folder = mkdtempSync(join(tmpdir(), "toolgate-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(join(folder, "input"), isRaw ? content : JSON.stringify(content));
  return join(folder, "input");
}

export function startBin(args) {
  return spawn(process.execPath, ["--import", "tsx", MAIN, ...args], { env: { PATH: process.env.PATH } });
}

export async function runBin(args, input = "") {
  const child = startBin(args);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { stdout, stderr, status };
}

/** What a command prints when it runs in this process, which is much quicker than starting the bin. */
export async function printed(command) {
  const output = { stdout: "", stderr: "" };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((chunk, written) => {
      output[name] += chunk;
      written?.();
      return true;
    }),
  );
  try {
    await command();
    return { ...output, status: process.exitCode, json: () => JSON.parse(output.stdout) };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
