import * as z from "zod";
import type { JsonObject } from "../base/json/value.ts";
import { ConfigError } from "./config-error.ts";
import { type Config, configSchema, jsonObjectSchema } from "./schema.ts";
import { isWorkspaceFile, versionProblem, type WorkspaceFile } from "./workspace-file.ts";

const versionSchema = z.custom((version) => versionProblem(version) === undefined, {
  error: ({ input }) => versionProblem(input),
});

/**
 * The checked tools, rules and policy of a configuration or of a workspace file.
 * @throws {ConfigError} when they are invalid, or the file is of a newer version.
 */
export function readConfig(source: Config | WorkspaceFile): z.output<typeof configSchema> {
  return parse(configSchema, isWorkspaceFile(source) ? unwrap(source) : source);
}

function unwrap(file: JsonObject): JsonObject {
  // First, because nothing else can be assumed of a newer file.
  parse(versionSchema, file.version);
  const { workspace } = parse(z.object({ workspace: jsonObjectSchema }), file);
  return overriding(workspace, file);
}

type Parts = { tools?: unknown; intents?: unknown; rules?: unknown; policy?: unknown };

/** A configuration in which each of the four parts that `own` has replaces the workspace's. */
export function overriding(workspace: Parts, own: Parts): JsonObject {
  const {
    tools = workspace.tools,
    intents = workspace.intents,
    rules = workspace.rules,
    policy = workspace.policy,
  } = own;
  return { tools, intents, rules, policy };
}

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new ConfigError(parsed.error);
  return parsed.data;
}
