import { chatDialect } from "./chat-dialect.ts";
import { type Dialect, demand, type Heard, parse, type Said, textOf, USAGE } from "./dialect.ts";
import { eventsOf, outputOf } from "./responses-output.ts";
import { checkCalls, checkTools, type Item, responsesRequest } from "./responses-request.ts";
import { ResponseStore } from "./responses-store.ts";

export { ENCRYPTED_REASONING } from "./responses-request.ts";

const outputFor = (said: Said, body: unknown) =>
  outputOf(said, parse(responsesRequest, body), (body as { tools?: [] }).tools);

/** A response before its output, which repeats the request's settings. */
function begun({ turn }: Said, body: unknown) {
  const {
    model,
    instructions = null,
    tools = [],
    tool_choice = "auto",
    store = true,
    ...rest
  } = body as Record<string, unknown>;
  const { previous_response_id = null, conversation } = parse(responsesRequest, body);
  return {
    id: `resp_${turn}`,
    object: "response",
    created_at: 1,
    status: "in_progress",
    error: null,
    incomplete_details: null,
    model,
    instructions,
    tools,
    tool_choice,
    store,
    metadata: rest.metadata ?? {},
    previous_response_id,
    conversation: conversation ? { id: conversation } : undefined,
    output: [],
    usage: null,
  };
}

function heardIn(item: Item): Heard[] {
  if (item.type === "message" && (item.role === "user" || item.role === "assistant"))
    return [{ type: item.role, text: textOf(item.content) }];
  if (item.type === "function_call" || item.type === "custom_tool_call") {
    const text = "input" in item ? item.input : item.arguments;
    return [{ type: "call", id: item.call_id, name: item.name, text }];
  }
  const isOutput = item.type === "function_call_output" || item.type === "custom_tool_call_output";
  return isOutput ? [{ type: "result", id: item.call_id, text: textOf(item.output) }] : [];
}

/** OpenAI's Responses. Each server has a store of its own. */
export function responsesDialect(): Dialect {
  const store = new ResponseStore();

  function check(body: unknown): void {
    const request = parse(responsesRequest, body);
    const context = store.contextOf(request);
    demand(
      context.length > 0,
      'One of "input" or "previous_response_id" or "conversation" must be provided.',
    );
    checkTools(request);
    store.checkItems(context);
    checkCalls(context);
  }

  function complete(said: Said, body: unknown) {
    const response = {
      ...begun(said, body),
      status: said.truncated ? "incomplete" : "completed",
      incomplete_details: said.truncated ? { reason: "max_output_tokens" } : null,
      output: outputFor(said, body).map(({ item }) => item as Item),
      usage: {
        input_tokens: USAGE.input,
        output_tokens: USAGE.output,
        total_tokens: USAGE.input + USAGE.output,
      },
    };
    store.keep(parse(responsesRequest, body), response);
    return response;
  }

  return {
    ...chatDialect,
    path: /^\/responses$/,
    check,
    heard: (body) => store.contextOf(parse(responsesRequest, body)).flatMap(heardIn),

    routes: {
      ...chatDialect.routes,
      ...store.routes,
      "POST /responses/input_tokens"({ body }) {
        check(body);
        return { object: "response.input_tokens", input_tokens: USAGE.input };
      },
    },

    content: (said, body) =>
      [
        { type: "response.created", response: begun(said, body) },
        { type: "response.in_progress", response: begun(said, body) },
        ...outputFor(said, body).flatMap(eventsOf),
      ].map((event, sequence_number) => ({ ...event, sequence_number })),

    whole(said, body) {
      const response = complete(said, body);
      return parse(responsesRequest, body).background ? { ...begun(said, body), status: "queued" } : response;
    },

    finish(said, body, sequence_number) {
      const response = complete(said, body);
      return [{ type: `response.${response.status}`, response, sequence_number }];
    },

    errorEvent: (message, sequence_number) => ({
      type: "error",
      error: { type: "server_error", code: "server_error", message, param: null },
      sequence_number,
    }),
  };
}
