import type { JsonObject } from "@/lib/base/json/value.ts";
import type { ExportFormat } from "@/lib/formats/formats.ts";
import { api } from "../data/api.ts";

type Question = {
  id: string;
  key: string;
  signal: AbortSignal;
  model: string;
  content: string;
  tools?: JsonObject[];
};

const bearer = (key: string) => (key ? { authorization: `Bearer ${key}` } : undefined);

/** One request to the proxy as an agent sends it. `ask` gives what the model said and called. */
export const DIALECTS = {
  chat: {
    format: "openai-chat",
    async ask({ id, key, signal, content, ...rest }) {
      const body = { ...rest, messages: [{ role: "user", content }] };
      const request = { params: { id }, body, signal, headers: bearer(key) };
      const reply = await api("POST", "/api/workspaces/{id}/v1/chat/completions", request);
      return reply.choices?.[0]?.message ?? reply;
    },
  },
  responses: {
    format: "openai-responses",
    async ask({ id, key, signal, content, ...rest }) {
      const request = { params: { id }, body: { ...rest, input: content }, signal, headers: bearer(key) };
      const reply = await api("POST", "/api/workspaces/{id}/v1/responses", request);
      return reply.output ?? reply;
    },
  },
  messages: {
    format: "anthropic",
    async ask({ id, key, signal, content, ...rest }) {
      const body = { ...rest, max_tokens: 4_096, messages: [{ role: "user", content }] };
      const headers = { "anthropic-version": "2023-06-01", ...(key && { "x-api-key": key }) };
      const reply = await api("POST", "/api/workspaces/{id}/v1/messages", {
        params: { id },
        body,
        signal,
        headers,
      });
      return reply.content ?? reply;
    },
  },
} satisfies Record<string, { format: ExportFormat; ask(question: Question): Promise<unknown> }>;

export type Dialect = keyof typeof DIALECTS;
