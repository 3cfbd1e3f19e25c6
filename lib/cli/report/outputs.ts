import { access, constants, realpath, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { CliError } from "../errors.ts";
import { STDIN } from "../input.ts";

/** The files that a report writes. */
export type Outputs = { html?: string; propose?: string };

/** Refuses, before any log is read, a file that cannot be written or should not be. */
export async function checkOutputs(
  { html, propose, workspace }: Outputs & { workspace?: string },
  isWorkspaceFile = false,
): Promise<void> {
  for (const path of [html, propose]) {
    if (path === undefined) continue;
    // In `--html logs/*.jsonl`, the first log would be taken for the output.
    if (path === STDIN || /^$|\.(?:jsonl|ndjson|gz|log|csv)$/i.test(path))
      throw new CliError("invalid-usage", `'${path}' is no name for the output. Name a .html or .json file.`);
    const found = await stat(path).catch(() => undefined);
    if (found?.isDirectory()) throw new CliError("invalid-usage", `${path}: This is a folder. Name a file.`);
    await access(found ? path : dirname(path), constants.W_OK).catch((error) => refuseToWrite(path, error));
  }
  if (html !== undefined) await requireOtherFile(html, propose);
  // A workspace file loses nothing by being written again with the proposals.
  if (workspace !== undefined) await requireOtherFile(workspace, html, isWorkspaceFile ? undefined : propose);
}

export async function requireOtherFile(kept: string, ...outputs: (string | undefined)[]): Promise<void> {
  const placeOf = (path: string) => realpath(path).catch(() => resolve(path));
  for (const output of outputs) {
    if (output !== undefined && (await placeOf(output)) === (await placeOf(kept)))
      throw new CliError("invalid-usage", `${kept} would be overwritten. Name another file for the output.`);
  }
}

export async function writeOutput(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch((error) => refuseToWrite(path, error));
}

function refuseToWrite(path: string, { code, message }: NodeJS.ErrnoException): never {
  const cause = code === "ENOENT" ? "Its folder does not exist." : message;
  throw new CliError("invalid-usage", `${path} cannot be written. ${cause}`);
}
