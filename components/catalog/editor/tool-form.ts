import { isJsonObject, type JsonObject } from "@/lib/validator/json/value.ts";
import { LIMITS } from "@/lib/validator/limits.ts";
import type { WorkspaceTool } from "@/lib/workspace/schema.ts";

/** A tool as its editor holds it: JSON is kept as the text that was typed, which may not parse yet. */
export type ToolForm = {
  name: string;
  description: string;
  group: string;
  parameters: string;
};

export function formOf(tool: WorkspaceTool): ToolForm {
  return {
    name: tool.name,
    description: tool.description ?? "",
    group: tool.group ?? "",
    parameters: tool.parameters ? JSON.stringify(tool.parameters, null, 2) : "",
  };
}

export function toolOf(form: ToolForm, tool: WorkspaceTool): WorkspaceTool | string {
  const name = form.name.trim();
  if (!name || name.length > LIMITS.toolNameLength) return "A tool needs a name.";
  let parameters: JsonObject | undefined;
  try {
    parameters = form.parameters.trim() ? JSON.parse(form.parameters) : undefined;
  } catch (error) {
    return (error as Error).message;
  }
  if (parameters !== undefined && !isJsonObject(parameters)) return "The schema must be a JSON object.";
  return {
    ...tool,
    name,
    description: form.description || undefined,
    group: form.group || undefined,
    parameters,
  };
}
