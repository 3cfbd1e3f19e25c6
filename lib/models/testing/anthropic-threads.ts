import { type Dialect, demand, type Said } from "./dialect.ts";

type Body = {
  messages: object[];
  system?: unknown;
  tools?: unknown;
  thread?: { previous_message_id?: string };
};

const THREADS_BETA = "message-threads-2026-08-12";

/** Messages with threads, whose later requests have only their new messages, and neither `system` nor `tools`. */
export function withThreads(dialect: Dialect): Dialect {
  const threads = new Map<string, Body>();

  function expanded(given: unknown): Body {
    const body = given as Body;
    const id = body.thread?.previous_message_id;
    if (id === undefined) return body;
    const kept = threads.get(id);
    demand(kept, `No thread was found for ${id}`, 404);
    return {
      ...body,
      system: kept.system,
      tools: kept.tools,
      messages: [...kept.messages, ...body.messages],
    };
  }

  function whole(said: Said, given: unknown): object {
    const body = expanded(given);
    const reply = dialect.whole?.(said, body) as { id: string; content: object[] };
    const messages = [...body.messages, { role: "assistant", content: reply.content }];
    if (body.thread) threads.set(reply.id, { ...body, messages });
    return reply;
  }

  return {
    ...dialect,
    check(body, path, headers) {
      const isAllowed = !(body as Body).thread || headers["anthropic-beta"]?.includes(THREADS_BETA);
      demand(isAllowed, "thread: Extra inputs are not permitted");
      dialect.check(expanded(body), path, headers);
    },
    heard: (body) => dialect.heard?.(expanded(body)) ?? [],
    content: (said, body) => dialect.content(said, expanded(body)),
    whole,
    finish(said, body, sent) {
      whole(said, body);
      return dialect.finish(said, body, sent);
    },
  };
}
