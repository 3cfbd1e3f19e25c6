import * as z from "zod";
import { parseExact } from "../../base/json/exact.ts";
import {
  areUnique,
  type Dialect,
  demand,
  isJsonObjectText,
  parse,
  pieces,
  type Said,
  USAGE,
} from "./dialect.ts";

export const THOUGHT_SIGNATURE = "signed-by-google";
export const SKIPPED_SIGNATURE = "skip_thought_signature_validator";

const name = z.string().regex(/^[a-zA-Z_][\w.:-]{0,127}$/);
const object = z.record(z.string(), z.unknown());
const part = z.strictObject({
  text: z.string().min(1).optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.enum([THOUGHT_SIGNATURE, SKIPPED_SIGNATURE]).optional(),
  functionCall: z.strictObject({ id: z.string().optional(), name, args: object.optional() }).optional(),
  functionResponse: z.strictObject({ id: z.string().optional(), name, response: object }).optional(),
});
const declaration = z.strictObject({
  name,
  description: z.string().optional(),
  parameters: object
    .refine((schema) => !/"(\$ref|oneOf|allOf|const|additionalProperties)":/.test(JSON.stringify(schema)))
    .optional(),
  parametersJsonSchema: z.object({ type: z.literal("object") }).optional(),
});
const request = z.object({
  contents: z.array(z.object({ role: z.enum(["user", "model"]), parts: z.array(part).min(1) })).min(1),
  tools: z.array(z.object({ functionDeclarations: z.array(declaration).min(1).max(512) })).optional(),
});

function candidate(parts: object[], more = {}): object {
  return { candidates: [{ content: { role: "model", parts }, ...more }] };
}

function callParts(calls: Said["calls"]): object[] {
  return calls.map(({ id, name, arguments: written }, position) => ({
    functionCall: { id, name, args: isJsonObjectText(written) ? parseExact(written) : written },
    thoughtSignature: position === 0 ? THOUGHT_SIGNATURE : undefined,
  }));
}

/** Google's Gemini API. */
export const geminiDialect: Dialect = {
  basePath: "/v1beta",
  path: /^\/models\/[^/]+:(?:streamG|g)enerateContent$/,
  keyIn: (headers) => headers["x-goog-api-key"],
  wrongKey: { status: 400, message: "API key not valid. Please pass a valid API key" },
  errorBody: (code, message) => ({ error: { code, message, status: "INVALID_ARGUMENT" } }),

  /** Two to a page, so that paging is tested, and always with a model that cannot chat. */
  modelList(models, query) {
    const from = Number(query.get("pageToken") ?? 0);
    const page = models
      .slice(from, from + 2)
      .map((id) => ({ name: `models/${id}`, supportedGenerationMethods: ["generateContent"] }));
    return {
      models: [...page, { name: "models/embedding", supportedGenerationMethods: ["embedContent"] }],
      nextPageToken: from + 2 < models.length ? String(from + 2) : undefined,
    };
  },

  check(body, path) {
    const { contents, tools = [] } = parse(request, body);
    const names = tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name));
    demand(areUnique(names), "Duplicate function declaration found");
    demand(contents[0]?.role === "user", "A function call turn must come after a user turn");
    demand(contents.at(-1)?.role === "user", "The last turn must have the user role");
    let called = "";
    for (const { parts } of contents) {
      const answered = parts
        .flatMap(({ functionResponse: it }) => (it ? [`${it.id}:${it.name}`] : []))
        .join();
      demand(answered === called, "Function responses must match the calls of the turn before");
      called = parts.flatMap(({ functionCall: it }) => (it ? [`${it.id}:${it.name}`] : [])).join();
      const firstCall = parts.find(({ functionCall }) => functionCall);
      const isUnsigned = firstCall && !firstCall.thoughtSignature && path.includes("gemini-3");
      demand(!isUnsigned, "Function call is missing a thought_signature");
    }
  },

  content({ text, reasoning, calls }) {
    return [
      ...pieces(reasoning).map((piece) => candidate([{ text: piece, thought: true }])),
      ...pieces(text).map((piece) => candidate([{ text: piece }])),
      ...(calls.length > 0 ? [candidate(callParts(calls))] : []),
    ];
  },

  whole: ({ text, calls }) => candidate([{ text }, ...callParts(calls)], { finishReason: "STOP" }),

  finish: ({ truncated }) => [
    {
      ...candidate([{ text: "" }], { finishReason: truncated ? "MAX_TOKENS" : "STOP" }),
      usageMetadata: { promptTokenCount: USAGE.input, candidatesTokenCount: USAGE.output },
    },
  ],
};
