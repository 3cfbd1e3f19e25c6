import { createHash } from "node:crypto";
import * as z from "zod";
import { describeProblems } from "../../base/describe-problems.ts";
import { canonicalJson, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import type { McpChange } from "../../contract/mcp.ts";
import { schemaProblem } from "../../validator/arguments/compile.ts";
import { jsonObjectSchema, toolSchema } from "../../validator/schema.ts";
import type { ListedTool } from "../../workspace/mcp.ts";

const serverToolSchema = z.object({
  name: toolSchema.shape.name,
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: jsonObjectSchema.nullish(),
  annotations: z.object({ readOnlyHint: z.boolean() }).optional().catch(undefined),
});

export type OfferedTool = { name: string; description?: string; parameters?: JsonObject; readOnly: boolean };

export type ToolListing = { offered: OfferedTool[]; skipped: McpChange[] };

/** Sorts what a server listed into the tools that can be used, and the rest with the reason for each. */
export function readListing(entries: readonly unknown[]): ToolListing {
  const offered = new Map<string, OfferedTool>();
  const skipped: McpChange[] = [];
  for (const [index, entry] of entries.entries()) {
    const tool = readTool(entry);
    if (typeof tool !== "string" && !offered.has(tool.name)) {
      offered.set(tool.name, tool);
      continue;
    }
    const name = isJsonObject(entry) && typeof entry.name === "string" ? entry.name : "";
    const detail = typeof tool === "string" ? clip(tool, 300) : "Listed twice; the first is kept";
    skipped.push({ kind: "skipped", name: clip(name.trim(), 200) || `tool ${index + 1}`, detail });
  }
  return { offered: [...offered.values()], skipped };
}

/** The tool, or why it cannot be used. */
function readTool(entry: unknown): OfferedTool | string {
  const parsed = serverToolSchema.safeParse(entry);
  if (!parsed.success) return describeProblems(parsed.error);
  const { name, title, description, inputSchema, annotations } = parsed.data;
  const problem = inputSchema && schemaProblem(inputSchema);
  if (problem) return `Its parameters are not a usable JSON Schema: ${problem}`;
  return {
    name,
    description: description || title || undefined,
    parameters: inputSchema ?? undefined,
    readOnly: annotations?.readOnlyHint === true,
  };
}

export function digestsOf({ name, description, parameters }: Omit<OfferedTool, "readOnly">): ListedTool {
  const digest = (value: unknown): string =>
    createHash("sha256").update(canonicalJson(value)).digest("base64url").slice(0, 12);
  return { name, description: digest(description), parameters: digest(parameters) };
}
