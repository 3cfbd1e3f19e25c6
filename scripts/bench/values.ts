import { readdirSync } from "node:fs";
import { join } from "node:path";
import { getOrCreate } from "../../lib/base/collections.ts";
import type { JsonObject } from "../../lib/base/json/value.ts";
import { formatCount } from "../../lib/base/text.ts";
import { readsAsError } from "../../lib/conversation/errors.ts";
import {
  type Call,
  createValidator,
  type Rule,
  type Tool,
  type Validator,
} from "../../lib/validator/index.ts";
import { conditionOf } from "../../lib/validator/rules/forms.ts";
import { placesOf, roleOf } from "../../lib/validator/values/parameters.ts";
import { readJson, readLines, readLog } from "./data.ts";
import { judgeTargets, median, printTable, rounded, type Suite, type Target } from "./report.ts";

type Row = { tools: Tool[]; call: Call; valid: boolean; prompt: string; system?: string };

/** What the values gate did with a call, and what it told the model. */
type Told = "passed" | "suggestions" | "a lookup" | "ask the user";

function toldBy(validator: Validator, call: Call, messages: readonly unknown[]): Told {
  const { verdict, invented: [first] = [] } = validator.trace(call, { messages });
  if (verdict.ok || !first) return "passed";
  return first.suggested > 0 ? "suggestions" : first.lookup ? "a lookup" : "ask the user";
}

/** By call id. `isFailed` tells whether its result is an error. */
function judgeLog(data: string, name: string): Map<string, { told: Told; isFailed: boolean }> {
  const validators = new Map<string, Validator>();
  const judged: ReturnType<typeof judgeLog> = new Map();
  for (const { tools, messages } of readLog(data, name)) {
    const validator = getOrCreate(validators, JSON.stringify(tools), () =>
      createValidator({ tools: tools.map((tool) => tool.function) }),
    );
    for (const [at, { tool_calls = [] }] of messages.entries()) {
      for (const { id, function: call } of tool_calls) {
        const isFailed = readsAsError(messages.find(({ tool_call_id }) => tool_call_id === id)?.content);
        judged.set(id, { told: toldBy(validator, call, messages.slice(0, at)), isFailed });
      }
    }
  }
  return judged;
}

function rate(
  what: string,
  told: readonly (Told | undefined)[],
  goal: { atLeast: number } | { atMost: number },
): Target {
  const stopped = told.filter((each) => each !== "passed").length;
  const from = `${formatCount(stopped)} of ${formatCount(told.length)}`;
  return { what, from, measured: (100 * stopped) / told.length, unit: "%", ...goal };
}

function accuracyTargets(data: string): Target[] {
  const labelled = (name: string) => {
    const [judged, labels] = [
      judgeLog(data, name),
      readJson<Record<string, string[]>>(data, `logs/${name}.labels.json`),
    ];
    return (label: string) => (labels[label] ?? []).map((id) => judged.get(id)?.told);
  };
  const [workbench, airline] = [labelled("workbench"), labelled("tau-airline")];
  const home = [...judgeLog(data, "home-assistant").values()];
  const bfcl = readLines<Row>(data, "bfcl/calls.jsonl")
    .filter(({ valid }) => valid)
    .map(({ tools, call, prompt, system = "" }) =>
      toldBy(createValidator({ tools }), call, [
        { role: "system", content: system },
        { role: "user", content: prompt },
      ]),
    );

  const invented = workbench("invented");
  const kinds: Told[] = ["suggestions", "a lookup", "ask the user"];
  printTable(
    ["Feedback on WorkBench's invented calls", "Calls"],
    kinds.map((kind) => [kind, formatCount(invented.filter((each) => each === kind).length)]),
  );
  const stopped = (told: (Told | undefined)[]) =>
    `${told.filter((each) => each !== "passed").length} of ${told.length}`;
  printTable(
    ["Failed calls, which have no label for invention", "Stopped"],
    [
      ["tau-bench airline", stopped(airline("failed"))],
      ["Home Assistant", stopped(home.flatMap(({ told, isFailed }) => (isFailed ? told : [])))],
    ],
  );
  const most = { atMost: 0.5 };
  return [
    rate("WorkBench: invented calls that are stopped", invented, { atLeast: 95 }),
    rate("WorkBench: sound calls that are rejected", workbench("sound"), most),
    rate("tau-bench airline: sound calls that are rejected", airline("sound"), most),
    rate(
      "Home Assistant: sound calls that are rejected",
      home.flatMap(({ told, isFailed }) => (isFailed ? [] : told)),
      most,
    ),
    rate("BFCL: valid calls that are rejected", bfcl, most),
  ];
}

function printReferences(data: string): void {
  const rows = readdirSync(join(data, "mcp")).map((file) => {
    const { tools } = readJson<{ tools: { name: string; inputSchema: JsonObject }[] }>(data, "mcp", file);
    const roles = tools
      .map(({ name, inputSchema }): Tool => ({ name, parameters: inputSchema }))
      .flatMap((tool) => placesOf(tool).map((place) => roleOf(tool, place)));
    const references = roles.filter((role) => !["none", "unknown", "query"].includes(role));
    return [file, String(roles.length), String(references.length)];
  });
  printTable(["MCP catalog", "Parameters", "References"], rows);
}

const TOOLS: Tool[] = [
  { name: "get_order", parameters: { type: "object", properties: { order_id: { type: "string" } } } },
  {
    name: "refund",
    parameters: {
      type: "object",
      properties: {
        order_id: { type: "string" },
        to: { type: "string" },
        amount: { type: "number" },
        reason: { type: "string" },
      },
      required: ["order_id", "amount"],
    },
  },
];

/** Six rules about the arguments and four about the earlier calls. None matches, so all are evaluated. */
const RULES: Rule[] = [
  ...[
    "args.amount > 500",
    "args.amount <= 0",
    'args.reason in ["test", "none"]',
    'args.to.endsWith("@rival.com")',
  ],
  ...['!args.order_id.matches("^ORD-[0-9]+$")', 'intent == "browse" && args.amount > 5'],
  ...[
    'calls.exists(c, c.name == "close_account" && c.ok)',
    "calls.filter(c, c.name == tool && c.ok).size() >= 3",
  ],
  '!calls.exists(c, c.name == "get_order" && c.args.order_id == args.order_id)',
  conditionOf({ kind: "no-repeat" }),
].map((when, index) => ({ name: `Rule ${index}`, tools: ["refund"], when, action: "retry" }));

const TURNS = 128;
const REPEATS = 50;
const WARM_UP = 2;
const ROUNDS = 21;

/** Each turn looks an order up, and gets about 1.5 KB back. */
function conversationText(): string {
  const turns = Array.from({ length: TURNS }, (_, turn) => {
    const order_id = `ORD-${10_000 + turn}`;
    const items = Array.from({ length: 12 }, (_, item) => ({
      sku: `SKU-${turn}-${item}`,
      title: "A lamp with a linen shade and a long cord",
      price: 19.5,
    }));
    const call = {
      id: `call_${turn}`,
      type: "function",
      function: { name: "get_order", arguments: JSON.stringify({ order_id }) },
    };
    return [
      { role: "user", content: `What is in ${order_id}?` },
      { role: "assistant", content: null, tool_calls: [call] },
      {
        role: "tool",
        tool_call_id: call.id,
        content: JSON.stringify({ order_id, status: "shipped", email: `buyer${turn}@shop.test`, items }),
      },
      { role: "assistant", content: "It holds twelve lamps, and has been shipped." },
    ];
  });
  return JSON.stringify([{ role: "system", content: "You work at a support desk." }, ...turns.flat()]);
}

function speedTargets(): Target[] {
  const text = conversationText();
  const validator = createValidator({ tools: TOOLS, rules: RULES });
  // The values stand half-way back, so that half of the conversation is searched.
  const args = {
    order_id: `ORD-${10_000 + TURNS / 2}`,
    to: `buyer${TURNS / 2}@shop.test`,
    amount: 20,
    reason: "broken",
  };
  const check = (messages: unknown[]): void => {
    if (!validator.check({ name: "refund", arguments: JSON.stringify(args) }, { messages }).ok)
      throw new Error("A valid call was rejected");
  };
  // One conversation at a time, as in an agent. A round's times are sums, so that they include garbage collection.
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => {
    const spent = { parse: 0, whole: 0, last: 0 };
    function timed<Value>(part: keyof typeof spent, work: () => Value): Value {
      const start = performance.now();
      const value = work();
      spent[part] += (1000 * (performance.now() - start)) / REPEATS;
      return value;
    }
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const messages: unknown[] = timed("parse", () => JSON.parse(text));
      const lastTurn = messages.splice(-4);
      timed("whole", () => check(messages));
      messages.push(...lastTurn);
      timed("last", () => check(messages));
    }
    return spent;
  }).slice(WARM_UP);
  const typical = (part: keyof (typeof rounds)[number]) => median(rounds.map((round) => round[part]));
  const [parse, whole, last] = [typical("parse"), typical("whole"), typical("last")];
  const beside = (what: string, time: number, atMost: number): Target => ({
    what: `A valid call under ten rules, late in ${Math.round(text.length / 1000)} KB, ${what}, to \`JSON.parse\``,
    from: `${rounded(time)} to ${rounded(parse)} µs`,
    measured: time / parse,
    atMost,
    unit: "×",
  });
  return [beside("all of it new", whole, 3), beside("only the last turn new", last, 1)];
}

export const values: Suite = {
  name: "values",
  title: "What the values gate stops and wrongly refuses on real logs, and what it and the rules cost",
  needs: "data",
  run(data) {
    printReferences(data);
    return judgeTargets([...accuracyTargets(data), ...speedTargets()]);
  },
};
