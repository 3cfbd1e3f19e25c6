import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../../base/random.ts";

const TURNS = 200;

/** Words that are nearly all different, which is the worst case for search. */
export function prose(seed: string, length: number): string {
  const random = seededRandom(seed);
  let text = "";
  while (text.length < length) text += `${random.below(36 ** (3 + random.below(5))).toString(36)} `;
  return text;
}

export const TOOLS = Array.from({ length: 20 }, (_, n) => ({
  type: "function",
  function: {
    name: `tool_${n}`,
    description: prose(`tool ${n}`, 150),
    parameters: {
      type: "object",
      properties: {
        query: { type: "string", description: prose(`query ${n}`, 80) },
        limit: { type: "integer" },
        order_id: { type: "string" },
        email: { type: "string" },
      },
    },
  },
}));

type Message = {
  role: string;
  content: string | null;
  tool_call_id?: string;
  tool_calls?: { id: string; type: string; function: { name: string; arguments: string } }[];
};

/** In each turn, what the agent adds to the conversation, and what the model replies. */
type Shape = (turn: number) => [asked: Message, reply: Message];

const user = (turn: number, length: number): Message => ({
  role: "user",
  content: prose(`user ${turn}`, length),
});
const answer = (turn: number, length: number): Message => ({
  role: "assistant",
  content: prose(`reply ${turn}`, length),
});

const result = (turn: number, content: string): Message => ({
  role: "tool",
  tool_call_id: `call_${turn - 1}`,
  content,
});
const call = (turn: number, args: object): Message => ({
  role: "assistant",
  content: null,
  tool_calls: [
    {
      id: `call_${turn}`,
      type: "function",
      function: { name: `tool_${turn % 20}`, arguments: JSON.stringify(args) },
    },
  ],
});

export const SHAPES: Record<string, Shape> = {
  "long messages": (turn) => [user(turn, 2_000), answer(turn, 20)],
  "long replies": (turn) => [user(turn, 100), answer(turn, 1_920)],
  "messages and replies alike": (turn) => [user(turn, 1_010), answer(turn, 1_010)],
  "tool calls": (turn) => [
    turn === 0 ? user(0, 40) : result(turn, prose(`result ${turn}`, 1_900)),
    call(turn, { limit: turn }),
  ],
  "calls with two references": (turn) => {
    const references = { order_id: `ORD-${48_213 + turn}`, email: `customer${turn}@shop.test` };
    const content = [references.order_id, references.email, ""]
      .map((value, n) => prose(`result ${turn} ${n}`, 620) + value)
      .join(" ");
    return [turn === 0 ? { role: "user", content } : result(turn, content), call(turn, references)];
  },
};

/** Goes through 200 turns, each with all the messages before it, and gives the size of the whole conversation. */
export async function converse(
  shape: Shape,
  ask: (messages: Message[], reply: Message) => Promise<unknown>,
): Promise<number> {
  const messages: Message[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const [asked, reply] = shape(turn);
    await ask([...messages, asked], reply);
    messages.push(asked, reply);
  }
  return Buffer.byteLength(JSON.stringify(messages));
}

export function bytesIn(folder: string): number {
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
