import { expect, test } from "vitest";
import { rejectionOf } from "../../events/attempts.ts";
import { call, calling, DONE, play } from "../../run/testing/scripted.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { caseSchema } from "../../workspace/cases.ts";
import { autoTune } from "../lab/auto-tune.ts";
import { outcomesOf } from "../lab/outcomes.ts";
import { CaseScorer, scoreCases } from "../lab/scoring.ts";
import { casesFromRun } from "./from-run.ts";
import { generateValueCases } from "./generate-values.ts";
import { identityOf } from "./merge.ts";

const taking = (properties) => ({ type: "object", properties });
const mock = (result) => ({ type: "mock", responses: [{ result }] });
const contacts = ["nadia.moreau", "kofi.abara", "lena.berg", "lena.ito"].map((box) => ({
  email: `${box}@atlas.com`,
}));
const orders = Array.from({ length: 14 }, (_, at) => ({ order_id: `ORD-${5120 + 37 * at}` }));
const tools = [
  { name: "search_contacts", behavior: mock(contacts) },
  { name: "list_orders", behavior: mock({ orders }) },
  { name: "send_email", parameters: taking({ to: { type: "string" }, cc: { type: "array" } }) },
  { name: "refund", parameters: taking({ order_id: { type: "string" } }) },
];
const catalogs = { tools, intents: [], others: {} };
const mail = (to) => calling("send_email", { to });

async function casesOf(script, prompt = "Go") {
  const { timeline, attempts } = await play({ tools }, [...script, DONE], { prompt });
  return { attempts, cases: attempts.flatMap((attempt) => casesFromRun("run_1", timeline, attempt)) };
}

test.each([
  ["an address", [calling("search_contacts"), mail("lena@example.com")], "Go"],
  ["one of many ids", [calling("list_orders"), calling("refund", { order_id: "ORD-5121" })], "Go"],
  ["the only id", [calling("refund", { order_id: "12345" })], "It is order_id: A-907, for 12340 euros"],
  ["a value with none like it", [mail("zoe@example.com")], "Go"],
])(
  "a case of %s gives the gate's scores and feedback without its conversation",
  async (_, script, prompt) => {
    const { attempts, cases } = await casesOf(script, prompt);
    const { invented, feedback } = rejectionOf(attempts.at(-1));
    const stored = caseSchema.parse(JSON.parse(JSON.stringify(cases[0])));
    expect(new CaseScorer(catalogs).explain(stored, resolvePolicy())).toEqual({
      invented: invented[0],
      feedback,
    });
  },
);

test.each([
  [
    "a known value",
    [calling("search_contacts"), mail("nadia@example.com"), mail("Nadia.Moreau@atlas.com")],
    [["nadia.moreau@atlas.com"]],
  ],
  [
    "silence after a lookup",
    [mail("nadia@example.com"), calling("search_contacts"), mail("nadia.moreau@atlas.com")],
    [[]],
  ],
  [
    "a known value that was not ranked",
    [
      calling("search_contacts"),
      mail("info@example.com"),
      calling("search_contacts"),
      mail("lena.ito@atlas.com"),
    ],
    [["lena.ito@atlas.com"]],
  ],
  ["nothing when the model gives up", [mail("nadia@example.com"), calling("search_contacts")], [undefined]],
  [
    "each of two calls its own value",
    [
      calling("search_contacts"),
      { calls: ["nadia@example.com", "kofi@example.com"].map((to) => call("send_email", { to })) },
      { calls: contacts.slice(0, 2).map(({ email }) => call("send_email", { to: email })) },
    ],
    [["nadia.moreau@atlas.com"], ["kofi.abara@atlas.com"]],
  ],
  [
    "the new item of a list",
    [
      calling("search_contacts"),
      calling("send_email", { cc: ["kofi@example.com", "lena.ito@atlas.com"] }),
      calling("send_email", { cc: ["lena.ito@atlas.com", "kofi.abara@atlas.com"] }),
    ],
    [["kofi.abara@atlas.com"]],
  ],
])("a retry proposes %s", async (_, script, proposals) => {
  expect((await casesOf(script)).cases.map(({ proposed }) => proposed)).toEqual(proposals);
});

test("the same value after another conversation is another case, and a name's identity is as stored", async () => {
  const { cases } = await casesOf([
    mail("lena@example.com"),
    calling("search_contacts"),
    mail("lena@example.com"),
  ]);
  expect(new Set(cases.map(identityOf)).size).toBe(2);
  expect(identityOf({ called: "cat" })).toBe('["cat",null,{}]');
});

test("generated cases come from mock results, and are labelled by how they were made", () => {
  const cases = generateValueCases(tools, { seed: 1, count: 300 });
  const real = [...contacts, ...orders].flatMap(Object.values);
  expect(cases).toEqual(generateValueCases(tools, { seed: 1, count: 300 }));
  expect(cases).not.toEqual(generateValueCases(tools, { seed: 2, count: 300 }));
  expect(new Set(cases.map(identityOf)).size).toBe(300);
  expect(new Set(cases.map(({ reference }) => reference.tool))).toEqual(new Set(["send_email", "refund"]));
  for (const { called, expected, kind, reference } of cases) {
    expect(real).toEqual(expect.arrayContaining(expected));
    expect(real.includes(called)).toBe(kind === "stranger");
    expect(reference.known.map(({ value }) => value)).not.toContain(called);
    if (kind !== "placeholder") expect(expected.length === 0).toBe(kind === "stranger");
  }
  expect(cases.some(({ called, expected }) => called.startsWith("lena@") && expected.length === 2)).toBe(
    true,
  );
});

test("made-up records give cases that the value threshold alone decides, and that auto-tune can fit", () => {
  const cases = generateValueCases([], { seed: 1, count: 150 });
  const scores = scoreCases(cases, catalogs, resolvePolicy());
  const under = (policy) => outcomesOf(cases, scores, resolvePolicy(policy));
  expect(under({ threshold: 1, gates: { name: false } })).toEqual(under({}));
  expect(new Set(under({})).size).toBe(4);
  for (const policy of [{ valueThreshold: 1 }, { gates: { values: false } }, { feedback: "list" }])
    expect(new Set(under(policy))).toEqual(new Set(["missed", "silent"]));
  expect(autoTune(cases, [{ scorer: "layered", scores }], [...cases.keys()], 3).ok).toBe(true);
});
