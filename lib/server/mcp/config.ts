import { readFile } from "node:fs/promises";
import * as z from "zod";
import { describeProblems } from "../../base/describe-problems.ts";
import { readLoose } from "../../base/json/loose.ts";
import { isJsonObject } from "../../base/json/value.ts";
import { decode } from "../../formats/decode.ts";
import { type McpResult, mcpFailure, type Target } from "../../tools/mcp/target.ts";
import { mcpServerNameSchema } from "../../workspace/mcp.ts";
import type { Settings } from "../settings.ts";

/** The operator's servers by name. A broken entry does not spoil the others. */
type McpConfig = McpResult<Map<string, McpResult<Target>>>;

/** Read at every use, so that an edit needs no restart. No message quotes a value, which may be a secret. */
export async function readMcpConfig(
  { path, isDefault }: Settings["mcpConfig"],
  env: Record<string, string | undefined> = process.env,
): Promise<McpConfig> {
  let text: string;
  try {
    const decoded = decode(await readFile(path));
    if (!decoded.ok) return mcpFailure(`${path}: ${decoded.error}`);
    text = decoded.text;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" && isDefault) return { ok: true, value: new Map() };
    return mcpFailure(`${path} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}.`);
  }
  const json = readLoose(text);
  if (!json.ok || text.slice(json.end).trim() !== "") {
    const line = text.slice(0, json.ok ? json.end : json.at).split("\n").length;
    const how = !json.ok && json.reason === "truncated" ? "it ends too soon, on" : "see";
    return mcpFailure(`${path} is not valid JSON: ${how} line ${line}.`);
  }
  const servers = isJsonObject(json.value) ? json.value.mcpServers : undefined;
  if (!isJsonObject(servers))
    return mcpFailure(`${path} needs an "mcpServers" object, with a server under each name.`);

  const schemas = entrySchemas(env);
  const entries = Object.entries(servers).filter(
    ([, entry]) => !(isJsonObject(entry) && entry.disabled === true),
  );
  return { ok: true, value: new Map(entries.map(([name, entry]) => [name, targetOf(name, entry, schemas)])) };
}

export async function configProblems(file: Settings["mcpConfig"]): Promise<string[]> {
  const config = await readMcpConfig(file);
  if (!config.ok) return [config.error];
  return [...config.value].flatMap(([name, entry]) =>
    entry.ok ? [] : entryProblem(name, file.path, entry.error),
  );
}

export function entryProblem(name: string, path: string, problem: string): string {
  return `The MCP server '${name}' cannot be taken from ${path}. ${problem}`;
}

function targetOf(name: string, entry: unknown, schemas: ReturnType<typeof entrySchemas>): McpResult<Target> {
  if (mcpServerNameSchema.safeParse(name).data !== name) {
    return mcpFailure("Its name needs 1 to 100 characters, with no space at either end.");
  }
  if (!isJsonObject(entry) || "command" in entry === "url" in entry) {
    return mcpFailure('It needs either a "command" or a "url".');
  }
  if (entry.type === "sse")
    return mcpFailure("The old HTTP+SSE transport is not supported. Use Streamable HTTP.");
  const parsed = ("url" in entry ? schemas.http : schemas.stdio).safeParse(entry);
  return parsed.success ? { ok: true, value: parsed.data } : mcpFailure(`${describeProblems(parsed.error)}.`);
}

const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

function entrySchemas(env: Record<string, string | undefined>) {
  const text = z
    .union([z.string(), z.number(), z.boolean()], "Expected text")
    .transform((value, context) =>
      String(value).replace(VARIABLE, (_, name: string, fallback: string | undefined) => {
        const found = env[name] || fallback;
        if (found === undefined) context.addIssue(`The environment variable ${name} is not set`);
        return found ?? "";
      }),
    )
    .refine((value) => !value.includes("\0"), "It cannot hold a NUL character");
  const address = z
    .url({ protocol: /^https?$/, error: "Expected an http or https address", abort: true })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Put a user and a password in "headers"');
  const header = text.refine(
    (value) => /^[ -~]*$/.test(value),
    "A header holds only printable ASCII characters",
  );
  return {
    http: z.object({
      url: text.pipe(address),
      headers: z.record(z.string().regex(/^[\w-]+$/), header).default({}),
    }),
    stdio: z.object({
      command: text.refine((command) => command.trim() !== "", "It cannot be empty"),
      args: z.array(text).default([]),
      env: z.record(z.string(), text).default({}),
      cwd: text.optional(),
    }),
  };
}
