import type { ModelRequest } from "./model.ts";

export type RequestTools = { tools: ModelRequest["tools"]; httpTools?: unknown };
type RequestRest = Omit<ModelRequest, "tools">;

/** The tools are the bulk of a request and the same in every step, so a run file keeps them apart from the rest. */
export function splitRequest({ messages, tools, http }: ModelRequest): [RequestRest, RequestTools] {
  const httpTools = http?.body.tools;
  // `null` holds the tools' place among the body's keys.
  const rest = {
    messages,
    http: http && httpTools ? { ...http, body: { ...http.body, tools: null } } : http,
  };
  return [rest, { tools, httpTools }];
}

export function joinRequest(
  { messages, http }: RequestRest,
  { tools, httpTools }: RequestTools,
): ModelRequest {
  const whole = http && httpTools ? { ...http, body: { ...http.body, tools: httpTools } } : http;
  return { messages, tools, ...(whole && { http: whole }) };
}
