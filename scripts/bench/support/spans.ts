import { appendFileSync } from "node:fs";
import type { Logged } from "../data.ts";

type Message = Logged["messages"][number];

const SPANS_PER_LINE = 50;

function inParts({ role, content, tool_call_id: id, tool_calls }: Message) {
  if (id) return { role, parts: [{ type: "tool_call_response", id, response: content }] };
  const calls = (tool_calls ?? []).map((call) => ({ type: "tool_call", id: call.id, ...call.function }));
  return { role, parts: [...(content ? [{ type: "text", content }] : []), ...calls] };
}

/** Writes conversations as a collector's file exporter would: a trace for each, with a GenAI span for each reply. */
export function writeSpans(file: string, conversations: readonly Logged[]): void {
  const hex = (number: number, digits: number) => number.toString(16).padStart(digits, "0");
  const spans: object[] = [];
  const flush = () =>
    appendFileSync(
      file,
      `${JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: spans.splice(0) }] }] })}\n`,
    );
  let count = 0;
  for (const [trace, { model = "model", tools, messages }] of conversations.entries()) {
    const written = messages.map((message) => JSON.stringify(inParts(message)));
    for (const [place, { role }] of messages.entries()) {
      if (role !== "assistant") continue;
      const attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": model,
        "gen_ai.tool.definitions": JSON.stringify(tools.map((tool) => tool.function)),
        "gen_ai.input.messages": `[${written.slice(0, place)}]`,
        "gen_ai.output.messages": `[${written[place]}]`,
      };
      const second = 1_770_000_000 + ++count;
      spans.push({
        traceId: hex(trace + 1, 32),
        spanId: hex(count, 16),
        startTimeUnixNano: `${second}000000000`,
        endTimeUnixNano: `${second}500000000`,
        attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
      });
      if (spans.length === SPANS_PER_LINE) flush();
    }
  }
  flush();
}
