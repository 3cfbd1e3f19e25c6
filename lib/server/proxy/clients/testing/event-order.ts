import { expect } from "vitest";
import { textOf } from "../../../../models/testing/dialect.ts";

// Clients forgive much in a stream, and not all of them the same. These checks forgive nothing.

function eventsIn(stream: string) {
  return [...stream.matchAll(/^event: (.+)\ndata: (.+)$/gm)].map(([, name, data]) => {
    const event = JSON.parse(data);
    expect(event.type).toBe(name);
    return event;
  });
}

const joined = (events, field) => events.map((event) => event[field] ?? "").join("");

/** The events of each item. One ends before the next begins, and none is left out of the numbering. */
function byItem(events, key) {
  const places = events.map((event) => event[key]);
  expect(places).toEqual(places.toSorted((first, second) => first - second));
  return [...new Set(places)].map((_, at) => events.filter((event) => event[key] === at));
}

function checkResponse(events) {
  expect(events.map((event) => event.sequence_number)).toEqual(events.map((_, at) => at));
  const [created, , ...middle] = events;
  const { type, response } = middle.pop();
  expect([created.type, created.response.output, created.response.id]).toEqual([
    "response.created",
    [],
    response.id,
  ]);
  expect(type).toBe(`response.${response.status}`);
  const items = byItem(middle, "output_index").map(([added, ...rest]) => {
    const { type, item } = rest.pop();
    expect([added.type, type]).toEqual(["response.output_item.added", "response.output_item.done"]);
    for (const id of [added.item.id, ...rest.map((event) => event.item_id)]) expect(id).toBe(item.id);
    expect(joined(rest, "delta")).toBe(
      item.arguments?.length ? item.arguments : (item.input ?? textOf(item.summary ?? item.content)),
    );
    return item;
  });
  expect(response.output).toEqual(items);
}

function checkMessage(events) {
  const [start, ...middle] = events.filter(({ type }) => type !== "ping");
  const ending = middle.splice(-2);
  expect([start, ...ending].map(({ type }) => type)).toEqual([
    "message_start",
    "message_delta",
    "message_stop",
  ]);
  const blocks = byItem(middle, "index").map((own) => {
    expect(joined(own, "type")).toMatch(/^content_block_start(content_block_delta)*content_block_stop$/);
    return own[0].content_block.type;
  });
  expect(ending[0].delta.stop_reason === "tool_use").toBe(blocks.includes("tool_use"));
}

/** Checks a reply's body, if it is a stream of Responses or Messages that ended without an error. */
export function expectEventOrder(body: string): void {
  const events = eventsIn(body);
  if (events.length === 0 || events.some(({ type }) => type === "error")) return;
  (events[0].type.startsWith("response.") ? checkResponse : checkMessage)(events);
}
