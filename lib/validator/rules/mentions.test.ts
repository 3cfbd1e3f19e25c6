import { expect, test } from "vitest";
import { parametersIn, renameInCondition } from "./mentions.ts";

test.each([
  "tool == NAME || NAME != tool || tool in ['other', NAME]",
  "calls.exists(c, c.name == NAME && c.args.name == 'old' && c.result.name == 'old')",
  "calls.filter(c, c.ok).last(1)[0]['name'] == NAME",
  "NAME in calls.map(c, c.name) || calls.map(c, c.name).exists(n, n == NAME)",
  "[NAME].exists(t, t == tool || calls.exists(c, c.name == t))",
  "cel.bind(c, calls[size(calls) - 1], c.name == NAME)",
  "args.name == 'old' || intent == 'old' || tool.startsWith('old') || tool == 'older' // tool == 'old'",
  "args.items.exists(c, c.name == 'old') || args.items.exists(tool, tool == 'old')",
  "tool == 'old' &&",
])("renames only a tool's name: %s", (when) => {
  expect(renameInCondition(when.replaceAll("NAME", "'old'"), "old", 'n"ew')).toBe(
    when.replaceAll("NAME", '"n\\"ew"'),
  );
});

test.each([
  ["args.a.b > 1 && has(args['x-y'])", { "args.a.b": ["a", "b"], "args['x-y']": ["x-y"] }],
  ["args.items[0].price > 1", { "args.items[0].price": ["items", "price"] }],
  ["args.items.exists(i, i.price > 1)", { "args.items": ["items"], "i.price": ["items", "price"] }],
  ["args.prices[args.key].net > 1", { "args.prices": ["prices"], "args.key": ["key"] }],
  ["'force' in args && 'a' in args.tags", { "'force' in args": ["force"], "args.tags": ["tags"] }],
  ["calls.exists(args, args.ok) || calls.exists(c, c.args.id == 1 && c.args == args)", {}],
])("finds the parameters of %s", (when, paths) => {
  expect(parametersIn(when).map(({ path, from, to }) => [when.slice(from, to), path])).toEqual(
    Object.entries(paths),
  );
});
