// Prints the figures in docs/figures.md. Usage: tsx measure.ts DIRECTORY, which holds calls.jsonl and catalog.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson } from "../../base/json/value.ts";
import { createValidator, type Tool } from "../../validator/index.ts";
import { firstReply } from "./ask.ts";

type Row = { prompt: string; tools: Tool[]; call: { name: string; arguments: unknown } };

const directory = process.argv[2];
if (!directory) throw new Error("Name the directory that holds calls.jsonl and catalog.json");
const read = (name: string) => readFileSync(join(directory, name), "utf8").trim();
const rows: Row[] = read("calls.jsonl")
  .split("\n")
  .map((line) => JSON.parse(line));
const catalog: Tool[] = JSON.parse(read("catalog.json"));

function print<Item>(label: string, items: Item[], holds: (item: Item) => unknown): void {
  const count = items.filter(holds).length;
  console.log(`${label}: ${count} of ${items.length} (${((100 * count) / items.length).toFixed(1)}%)`);
}

async function play(row: Row, tools: Tool[]) {
  const { calls, text } = await firstReply(row.prompt, tools);
  const sent = calls.find(({ name }) => tools.some((tool) => tool.name === name));
  const asksFor = /What should I give `(.+?)`/.exec(text)?.[1];
  return { ...row, sent, asksFor, isRight: (sent?.name ?? asksFor) === row.call.name };
}

const played = await Promise.all(rows.map((row) => play(row, row.tools)));
print("Calls a listed tool", played, ({ sent }) => sent);
print("Asks for a value", played, ({ asksFor }) => asksFor);
print("Right tool", played, ({ isRight }) => isRight);
print(
  "Right tool, of two or more",
  played.filter(({ tools }) => tools.length > 1),
  ({ isRight }) => isRight,
);
print(
  "Valid arguments",
  played.filter(({ sent }) => sent),
  ({ sent, tools }) => {
    return sent && createValidator({ tools, policy: { repairArguments: false } }).check(sent).ok;
  },
);
print("Exactly the expected call", played, ({ sent, call }) => canonicalJson(sent) === canonicalJson(call));

const crowded = await Promise.all(
  rows.filter((_, index) => index % 10 === 0).map((row) => play(row, catalog)),
);
print(`Right tool, of ${catalog.length}`, crowded, ({ isRight }) => isRight);
