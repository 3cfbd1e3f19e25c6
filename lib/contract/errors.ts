/** The status of each code, and what the OpenAPI document says of it. */
export const ERRORS = {
  "invalid-json": [400, "The body is not JSON."],
  "invalid-request": [400, "The message names the place, such as `tools[2].name`."],
  "no-upstream": [400, "The proxy has no model behind it."],
  unauthorized: [401, "The server's token is missing or wrong."],
  "forbidden-host": [403, "`Host` is not one that the server answers to."],
  "forbidden-origin": [403, "The request came from another site's page."],
  "forbidden-upstream": [403, "A shared server may not connect to that address."],
  "not-found": [404, "The message says what is missing."],
  "thread-not-found": [
    404,
    "Enforce mode keeps no thread of Anthropic's, whose clients then send all the messages.",
  ],
  "method-not-allowed": [405, "`Allow` lists the route's methods."],
  "conversation-busy": [409, "The conversation has a run that has not ended."],
  "edit-conflict": [409, "What the edit began from has since changed."],
  "key-required": [409, "This server does not hold the typed key, as after a restart. Send it again."],
  "name-taken": [409, "Another tool, file or MCP server has the name."],
  "not-configured": [409, "The MCP server is not in the config file."],
  "not-waiting": [409, "It has been answered already, its time is up, or it has ended."],
  "token-required": [409, "The MCP server needs its token."],
  unconfirmed: [409, "The MCP server came with an import, and is not confirmed."],
  "too-large": [
    413,
    "The body passes 20 MB (an OTLP export, 64 MB) or is too heavy to read, or a workspace would have too many cases.",
  ],
  "unsupported-type": [415, "An OTLP export must be protobuf or JSON, and may be compressed only with gzip."],
  "call-rejected": [422, "In enforce mode, the model made no reply that could be passed on."],
  "run-stopped": [422, "The request's run was stopped."],
  internal: [500, "The server's log has the details."],
  "upstream-error": [502, "A model server, the model hub or an MCP server failed."],
  busy: [503, "Too many uploads are waiting to be read. Try again."],
  "embedder-unavailable": [503, "The embedding model could not be fetched or run, or its endpoint failed."],
  unavailable: [503, "The database does not answer. Try again."],
} as const;

export type ErrorCode = keyof typeof ERRORS;
