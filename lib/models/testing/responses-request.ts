import * as z from "zod";
import { areUnique, demand, demandPlainRoot, isJsonObjectText } from "./dialect.ts";

export const ENCRYPTED_REASONING = "encrypted-by-openai";

const name = z.string().regex(/^[\w-]{1,64}$/);
const call_id = z.string().min(1).max(64);
const status = z.enum(["in_progress", "completed", "incomplete"]).nullish();
const idOf = (prefix: string) => z.string().startsWith(prefix).max(64).nullish();
const partsOf = (...types: string[]) =>
  z.union([z.string(), z.array(z.looseObject({ type: z.enum(types) })).min(1)]);
const given = partsOf("input_text", "input_image", "input_file");
const called = { call_id, name, namespace: name.optional(), status };

const ownTool = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("function"),
    name,
    parameters: z.looseObject({ type: z.literal("object") }).nullish(),
    defer_loading: z.boolean().optional(),
  }),
  z.object({ type: z.literal("custom"), name, defer_loading: z.boolean().optional() }),
]);
const tool = z.discriminatedUnion("type", [
  ownTool,
  z.object({ type: z.literal("namespace"), name, description: z.string(), tools: z.array(ownTool).min(1) }),
  z.object({ type: z.enum(["web_search", "tool_search"]) }),
]);

const message = { type: z.literal("message"), id: idOf("msg"), status };
const item = z.discriminatedUnion("type", [
  z.discriminatedUnion("role", [
    z.object({ ...message, role: z.enum(["system", "developer", "user"]), content: given }),
    z.object({ ...message, role: z.literal("assistant"), content: partsOf("output_text", "refusal") }),
  ]),
  z.strictObject({
    type: z.literal("function_call"),
    id: idOf("fc"),
    ...called,
    arguments: z.string().refine(isJsonObjectText, "not a JSON object"),
  }),
  z.strictObject({ type: z.literal("custom_tool_call"), id: idOf("ctc"), ...called, input: z.string() }),
  z.object({
    type: z.enum(["function_call_output", "custom_tool_call_output"]),
    id: z.string().nullish(),
    call_id,
    output: given,
  }),
  z.strictObject({
    type: z.literal("reasoning"),
    id: idOf("rs"),
    summary: z.array(z.object({ type: z.literal("summary_text"), text: z.string() })),
    content: z.array(z.unknown()).max(0).optional(),
    encrypted_content: z
      .literal(ENCRYPTED_REASONING, "The encrypted content could not be verified")
      .nullish(),
    status,
  }),
  z.looseObject({ type: z.enum(["web_search_call", "tool_search_call"]), id: z.string().nullish() }),
  z.object({ type: z.literal("tool_search_output"), id: z.string().nullish(), tools: z.array(tool) }),
  z.object({ type: z.literal("item_reference"), id: z.string() }),
]);

export const inputItems = z.preprocess(
  (input) => (typeof input === "string" ? [{ role: "user", content: input }] : input),
  z.array(z.preprocess((each: object) => ({ type: "message", ...each }), item)),
);

export const responsesRequest = z.object({
  model: z.string().min(1),
  input: inputItems.default([]),
  instructions: z.string().nullish(),
  tools: z.array(tool).default([]),
  tool_choice: z
    .union([z.enum(["auto", "none", "required"]), z.looseObject({ type: z.string() })])
    .optional(),
  include: z.array(z.string()).nullish(),
  store: z.boolean().nullish(),
  background: z.boolean().nullish(),
  previous_response_id: z.string().nullish(),
  conversation: z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]).nullish(),
  stream_options: z.strictObject({ include_obfuscation: z.boolean().optional() }).nullish(),
  messages: z.never("Unsupported parameter. In the Responses API, it has moved to 'input'").optional(),
});

export type Item = z.infer<typeof item>;
export type ResponsesRequest = z.infer<typeof responsesRequest>;

export const ownToolsOf = ({ tools }: ResponsesRequest) =>
  tools.flatMap((each) => (each.type === "namespace" ? each.tools : "name" in each ? [each] : []));

export function checkTools(request: ResponsesRequest): void {
  const { tools, tool_choice } = request;
  const own = ownToolsOf(request);
  demand(
    areUnique(tools.map((each) => ("name" in each ? each.name : each.type))),
    "Tool names must be unique",
  );
  for (const each of own) if (each.type === "function") demandPlainRoot(each.parameters ?? {});
  demand(
    !own.some((each) => each.defer_loading) || tools.some(({ type }) => type === "tool_search"),
    "Deferred tools require tools.tool_search",
  );
  const chosen = typeof tool_choice === "object" && tool_choice.name;
  demand(!chosen || own.some(({ name }) => name === chosen), `Tool choice '${chosen}' not found in 'tools'`);
}

/** Each call of a whole conversation has one output, of its own type, after it. */
export function checkCalls(items: Item[]): void {
  const unanswered = new Map<string, string>();
  const ids: string[] = [];
  for (const each of items) {
    if (each.type === "function_call" || each.type === "custom_tool_call") {
      unanswered.set(each.call_id, `${each.type}_output`);
      ids.push(each.call_id);
    } else if (each.type === "function_call_output" || each.type === "custom_tool_call_output") {
      const isAwaited = unanswered.get(each.call_id) === each.type && unanswered.delete(each.call_id);
      demand(isAwaited, `No tool call found for function call output with call_id ${each.call_id}`);
    }
  }
  demand(unanswered.size === 0, `No tool output found for function call ${[...unanswered.keys()][0]}`);
  demand(areUnique(ids), "Duplicate call_id");
}
