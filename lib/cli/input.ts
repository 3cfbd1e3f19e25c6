import { createReadStream } from "node:fs";
import { LIMITS } from "../base/limits.ts";
import { TOO_LARGE } from "../formats/decode.ts";
import { CliError } from "./errors.ts";

const STDIN = "-";

export type Input = { name: string; bytes: Uint8Array };

const CAUSES: Record<string, string> = {
  EISDIR: "This is a folder. Name a file.",
  EACCES: "You have no permission to read this file.",
};

/** Reads a file, or standard input for `-`, and stops as soon as it is past the limit. */
export async function readInput(path: string): Promise<Input> {
  const name = path === STDIN ? "standard input" : path;
  if (path === STDIN && process.stdin.isTTY)
    throw new CliError("invalid-usage", "Nothing was piped in. Name a file, or pipe its content in.");
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STDIN ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > LIMITS.requestBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw code === "ENOENT"
      ? new CliError("not-found", `${name}: There is no such file.`)
      : new CliError("invalid-input", `${name}: ${CAUSES[code] ?? message}`);
  }
  if (size > LIMITS.requestBytes) throw new CliError("too-large", `${name}: ${TOO_LARGE}`);
  return { name, bytes: Buffer.concat(chunks) };
}

export function requireOneStdin(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === STDIN).length > 1)
    throw new CliError(
      "invalid-usage",
      "Only one input can come from standard input. Name a file for the other.",
    );
}

export function warningsAbout({ name }: Pick<Input, "name">, warnings: readonly string[]): string[] {
  return warnings.map((warning) => `${name}: ${warning}`);
}
