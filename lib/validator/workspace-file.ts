import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import type { Config } from "./schema.ts";

export const WORKSPACE_MARKER = "toolgate-workspace";

/** Goes up only when an older release would misread a file. A new field with a default needs no new version. */
const WORKSPACE_VERSION = 2;

/** A release that reads only version 1 would drop call rules and examples, and then run what they forbid. */
export function versionFor({ rules = [], intents = [] }: Pick<Config, "rules" | "intents">): number {
  return rules.length > 0 || intents.some(({ examples }) => examples) ? WORKSPACE_VERSION : 1;
}

/**
 * A workspace file from the app, parsed. `tools`, `intents`, `rules` or `policy` beside it replace the file's own.
 * The type is as wide as that of an imported JSON module; the content is checked when it is read.
 */
export type WorkspaceFile = { format: string; version: number; workspace: object } & Partial<Config>;

export function isWorkspaceFile(value: unknown): value is JsonObject {
  return isJsonObject(value) && value.format === WORKSPACE_MARKER;
}

/** Why a workspace file of this version cannot be read, if it cannot. */
export function versionProblem(version: unknown): string | undefined {
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    return "A workspace file needs a `version`: a whole number from 1.";
  return version > WORKSPACE_VERSION
    ? `This workspace file is version ${version}, and this Toolgate reads up to version ${WORKSPACE_VERSION}. Update Toolgate to open it.`
    : undefined;
}
