import type { JsonObject } from "../base/json/value.ts";
import { BUILTINS, type BuiltinName } from "../workspace/builtins.ts";
import type { Behavior, MockResponse, Workspace, WorkspaceTool } from "../workspace/schema.ts";

export function builtin(name: BuiltinName, group: string): WorkspaceTool {
  return { name, group, ...BUILTINS[name], behavior: { type: "builtin", name } };
}

export function mock(...responses: MockResponse[]): Behavior {
  return { type: "mock", responses };
}

export function parameters(required: JsonObject = {}, optional: JsonObject = {}): JsonObject {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

export function text(description: string): JsonObject {
  return { type: "string", description };
}

export type Sample = { id: string; workspace: Workspace };
