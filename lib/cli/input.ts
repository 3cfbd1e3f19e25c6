import { createReadStream } from "node:fs";
import { LIMITS } from "../base/limits.ts";
import { TOO_LARGE } from "../formats/decode.ts";
import { CliError } from "./errors.ts";

export const STDIN = "-";

export type Input = { name: string; bytes: Uint8Array };

const CAUSES: Record<string, string> = {
  EISDIR: "This is a folder. Name a file.",
  EACCES: "You have no permission to read this file.",
};

export const inputName = (path: string): string => (path === STDIN ? "standard input" : path);

/** Says why the file system refused a path. */
export function fileError(path: string, error: unknown): CliError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return code === "ENOENT"
    ? new CliError("not-found", `${inputName(path)}: There is no such file.`)
    : new CliError("invalid-input", `${inputName(path)}: ${CAUSES[code] ?? message}`);
}

/** The bytes of a file, or of standard input for `-`. */
export async function* streamInput(path: string): AsyncIterable<Uint8Array> {
  if (path === STDIN && process.stdin.isTTY)
    throw new CliError("invalid-usage", "Nothing was piped in. Name a file, or pipe its content in.");
  try {
    yield* path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: 256 * 1024 });
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Reads a whole input, and stops as soon as it is past the limit. */
export async function readInput(path: string): Promise<Input> {
  const name = inputName(path);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of streamInput(path)) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) throw new CliError("too-large", `${name}: ${TOO_LARGE}`);
    chunks.push(chunk);
  }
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
