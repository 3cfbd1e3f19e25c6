import assert from "node:assert/strict";
import fc from "fast-check";
import { ChatMender } from "../../lib/dialects/chat/mender.ts";
import { ModelFailure } from "../../lib/dialects/failure.ts";
import { type Part, partsOf, streamOf } from "../../lib/dialects/streams.ts";
import {
  identifier,
  jsonObject,
  mutated,
  piecesOf,
  place,
  reshaped,
  sizes,
  type Targets,
  text,
} from "./inputs.ts";

export const FINISH: Part = {
  type: "finish",
  finishReason: { unified: "stop", raw: "stop" },
  usage: {
    inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 1, text: 1, reasoning: 0 },
  },
};

/** How servers label the fragments of a call. Any index goes with any id and any name. */
const habits = fc.record({
  index: fc.constantFrom("own", "zero", "none"),
  id: fc.constantFrom("first", "always", "none"),
  name: fc.constantFrom("first", "always"),
});

const calls = fc.array(
  fc.tuple(
    identifier,
    jsonObject.filter((args) => Object.keys(args).length > 0).map((args) => JSON.stringify(args)),
  ),
  { maxLength: 3 },
);

const reply = fc.tuple(calls, habits, sizes, text).map(([calls, habits, lengths, content]) => {
  const fragments = calls.flatMap(([name, args], position) =>
    ["", ...piecesOf(args, lengths)].map((piece, at) => {
      const sends = (habit: string): boolean => habit === "always" || (habit === "first" && at === 0);
      return {
        index: { own: position, zero: 0, none: undefined }[habits.index],
        id: sends(habits.id) ? `call_${position}` : undefined,
        function: { name: sends(habits.name) ? name : undefined, arguments: piece },
      };
    }),
  );
  const deltas = [{ content }, ...fragments.map((fragment) => ({ tool_calls: [fragment] }))];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    { choices: [{ delta: {}, finish_reason: "stop" }] },
  ];
  return { calls, chunks };
});

function eventsOf(chunks: unknown, lineEnd = "\n"): string {
  const payloads = [...[chunks].flat().map((chunk) => JSON.stringify(chunk)), "[DONE]"];
  return payloads.map((payload) => `data: ${payload}${lineEnd}${lineEnd}`).join("");
}

const lineEnd = fc.constantFrom("\n", "\r\n", "\r");

export const streamText = fc.oneof(
  fc.tuple(reply, lineEnd).map(([{ chunks }, end]) => eventsOf(chunks, end)),
  calls.map((made) => {
    const tool_calls = made.map(([name, args]) => ({ function: { name, arguments: JSON.parse(args) } }));
    return JSON.stringify({ choices: [{ message: { content: "a", tool_calls } }] });
  }),
);

async function* each<Item>(items: Item[]): AsyncGenerator<Item> {
  yield* items;
}

/** What the SDK is shown of a response, and the calls or the failure that are put back. */
export async function mended(body: string, lengths: number[]) {
  const mender = new ChatMender([]);
  const response = new Response(streamOf(each(piecesOf(new TextEncoder().encode(body), lengths))));
  const seen = {
    shown: await mender.mend(response).text(),
    calls: [] as string[][],
    error: undefined as unknown,
  };
  for await (const part of partsOf(mender.restore(streamOf(each([FINISH]))))) {
    if (part.type === "tool-call") seen.calls.push([part.toolName, part.input]);
    if (part.type !== "error") continue;
    if (part.error instanceof Error && !(part.error instanceof ModelFailure)) throw part.error;
    seen.error = part.error instanceof Error ? part.error.message : part.error;
  }
  return seen;
}

export const STREAMS: Targets = {
  "fragments are joined into the calls that were sent": fc.asyncProperty(
    reply,
    lineEnd,
    sizes,
    async ({ calls, chunks }, end, lengths) => {
      const seen = await mended(
        eventsOf(chunks, end),
        lengths.map((length) => 9 * length),
      );
      assert.deepEqual([seen.calls, seen.error], [calls, undefined]);
    },
  ),

  "a stream that is cut short gives no call": fc.asyncProperty(reply, place, async ({ chunks }, where) => {
    const body = eventsOf(chunks);
    const seen = await mended(body.slice(0, where % body.lastIndexOf("}")), [body.length]);
    assert.deepEqual([seen.calls, seen.error !== undefined], [[], true]);
  }),

  "chunking changes nothing, whatever is sent": fc.asyncProperty(
    fc.oneof(
      mutated(streamText),
      reshaped(reply.map(({ chunks }) => chunks)).map((chunks) => eventsOf(chunks)),
    ),
    sizes,
    async (body, lengths) => assert.deepEqual(await mended(body, lengths), await mended(body, [1e9])),
  ),
};
