export const FORMAT_LABELS = {
  "openai-chat": "OpenAI Chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic",
  gemini: "Gemini",
  bedrock: "Bedrock",
  mcp: "MCP",
  toolgate: "Plain tool list",
  csv: "CSV",
  tsv: "TSV",
  openapi: "OpenAPI",
  bfcl: "BFCL",
  workspace: "Toolgate workspace",
  mixed: "Several formats",
} as const;

export type Format = keyof typeof FORMAT_LABELS;

export const EXPORT_FORMATS = [
  "openai-chat",
  "openai-responses",
  "anthropic",
  "gemini",
  "bedrock",
  "mcp",
  "toolgate",
  "csv",
] as const satisfies Format[];

export type ExportFormat = (typeof EXPORT_FORMATS)[number];
