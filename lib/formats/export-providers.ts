import type { JsonObject } from "../base/json/value.ts";
import type { ExportFormat } from "./formats.ts";
import { type NameRule, PROVIDER_NAMES } from "./provider-names.ts";

type Definition = { name: string; description: string | undefined; schema: JsonObject };

export type Provider = {
  names: NameRule;
  /** The most tools that one request is known to take. */
  maxTools?: number;
  /** It refuses a schema with `oneOf` or the like at its root. */
  plainRoot?: boolean;
  parameterNames?: { pattern: RegExp; rule: string };
  write(definitions: Definition[]): unknown;
};

/** Each writes the value that its API takes as `tools`, or for Bedrock as `toolConfig`. */
export const TOOL_WRITERS: Record<Exclude<ExportFormat, "toolgate" | "csv">, Provider> = {
  "openai-chat": {
    names: PROVIDER_NAMES.OpenAI,
    plainRoot: true,
    maxTools: 128,
    write: (all) =>
      all.map(({ schema, ...rest }) => ({ type: "function", function: { ...rest, parameters: schema } })),
  },
  "openai-responses": {
    names: PROVIDER_NAMES.OpenAI,
    plainRoot: true,
    // Left to itself, this API turns strict mode on where it can, which makes every parameter required.
    write: (all) =>
      all.map(({ schema, ...rest }) => ({ type: "function", ...rest, parameters: schema, strict: false })),
  },
  anthropic: {
    names: PROVIDER_NAMES.Anthropic,
    plainRoot: true,
    write: (all) => all.map(({ schema, ...rest }) => ({ ...rest, input_schema: schema })),
  },
  gemini: {
    names: PROVIDER_NAMES.Gemini,
    maxTools: 512,
    parameterNames: {
      pattern: /^[a-zA-Z_]\w{0,63}$/,
      rule: "letters, digits and underscores, at most 64, with no digit first",
    },
    // `parameters` takes only a subset of JSON Schema, with no `$ref`, `oneOf` or `const`.
    write: (all) => [
      { functionDeclarations: all.map(({ schema, ...rest }) => ({ ...rest, parametersJsonSchema: schema })) },
    ],
  },
  bedrock: {
    names: PROVIDER_NAMES.Bedrock,
    plainRoot: true,
    write: (all) => ({
      tools: all.map(({ schema, ...rest }) => ({ toolSpec: { ...rest, inputSchema: { json: schema } } })),
    }),
  },
  mcp: {
    names: { illegal: /[^\w.-]/gu, maxLength: 128 },
    write: (all) => ({ tools: all.map(({ schema, ...rest }) => ({ ...rest, inputSchema: schema })) }),
  },
};
