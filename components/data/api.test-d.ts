import { api, apiUrl } from "./api.ts";

/** Never called. `npm run typecheck` fails if the client starts to accept one of these mistakes. */
export async function mistakes(): Promise<void> {
  const params = { id: "1" };
  // @ts-expect-error: no such path
  api("GET", "/api/workspace");
  // @ts-expect-error: the path has no such method
  api("DELETE", "/api/runs/{id}", { params });
  // @ts-expect-error: the reply is a file, not JSON
  api("GET", "/api/runs/{id}/export", { params });
  // @ts-expect-error: no path parameters
  api("GET", "/api/runs/{id}");
  // @ts-expect-error: a step is a number
  api("GET", "/api/runs/{id}/steps/{step}/request", { params: { id: "1", step: "1" } });
  // @ts-expect-error: the query is required
  api("GET", "/api/batches");
  // @ts-expect-error: no such filter
  api("GET", "/api/runs", { query: { workspace: "1" } });
  // @ts-expect-error: a limit is a number
  api("GET", "/api/runs", { query: { limit: true } });
  // @ts-expect-error: no such format
  apiUrl("GET", "/api/runs/{id}/export", { params, query: { format: "pdf" } });
  // @ts-expect-error: the body is required
  api("POST", "/api/runs");
  // @ts-expect-error: no such model
  api("POST", "/api/runs", { body: { workspaceId: "1", prompt: "Hi", model: "gpt" } });
  // @ts-expect-error: it takes no body
  api("POST", "/api/runs/{id}/stop", { params, body: {} });
  // @ts-expect-error: a file is sent as bytes
  api("POST", "/api/imports/preview", { body: { tools: [] } });
  // @ts-expect-error: the reply has no such member
  (await api("GET", "/api/workspaces")).runs;
}
