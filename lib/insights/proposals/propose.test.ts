import { describe, expect, test } from "vitest";
import { agentCatalog } from "../../agent/catalog.ts";
import { seededRandom } from "../../base/random.ts";
import { NoteTaker } from "../../logs/notes.ts";
import { readLog } from "../../logs/read-log.ts";
import { formOf } from "../../validator/rules/forms.ts";
import { applyEdit } from "../../workspace/apply-edit.ts";
import { workspaceSchema } from "../../workspace/schema.ts";
import { proposalSchema } from "../schema.ts";
import { logOf, talk } from "../testing/logs.ts";
import { withProposals } from "./apply.ts";
import { propose } from "./propose.ts";

const PARAMETERS = ["size", "table", "guests", "note", "order_id", "extras", "token"];
const TOOLS = ["book", "rebook", "look_up"].map((name) => ({
  name,
  parameters: { type: "object", properties: Object.fromEntries(PARAMETERS.map((key) => [key, {}])) },
}));
const EMPTY = workspaceSchema.parse({ name: "Diner", tools: [] });
const ERROR = "Error: refused";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const pick = (values, at) => values[at % values.length];
const say = (steps, prompt = "Go") => talk(steps, { tools: TOOLS, prompt });
/** That many conversations of one call each. */
const calls = (count, argsAt, result, tool = "book") =>
  times(count, (at) => say([[tool, argsAt(at), result]]));
const sized = (count, sizes, result, tool) => calls(count, (at) => ({ size: pick(sizes, at) }), result, tool);
const GOOD = sized(90, ["small", "large"], "Booked");

async function mine(bodies, workspace = EMPTY) {
  const conversations = [];
  for await (const batch of readLog(new Blob([logOf(...bodies)]).stream(), new NoteTaker()))
    conversations.push(...batch);
  const proposals = await propose(conversations, workspace);
  for (const proposal of proposals) {
    proposalSchema.parse(proposal);
    expect(applyEdit(workspace, proposal.edits[0]).ok).toBe(true);
  }
  const changed = workspaceSchema.parse(withProposals(workspace, proposals));
  /** The verdict that the proxy would give an agent with these tools. */
  const check = (name, args, messages) =>
    agentCatalog(changed, TOOLS).toolbox.validator.check({ name, arguments: args }, { messages });
  return { proposals, titles: proposals.map(({ title }) => title), changed, check };
}

describe("what is proposed", () => {
  test("values that fail are forbidden in one rule, also in lists and for the tools that share the parameter", async () => {
    const { proposals, changed, check } = await mine([
      ...sized(90, ["small", "large", "medium", "family", "booth", "bar"], "Booked"),
      ...sized(20, ["small"], "Booked", "rebook"),
      ...sized(18, [["huge"], "tiny"], ERROR),
    ]);
    expect(proposals).toMatchObject([{ kind: "rule", trial: { failed: 6, caught: 6, blocked: 0 } }]);
    expect(proposals[0].problems).toEqual([expect.stringContaining("refused")]);
    expect(changed.rules).toMatchObject([{ tools: ["book", "rebook"], action: "retry" }]);
    expect(formOf(changed.rules[0].when)).toMatchObject({ mode: "forbidden" });
    expect(check("rebook", { size: ["small", "huge"] }).feedback).toMatch(/set `size` to .*"large"/);
    expect(check("book", { size: "terrace" }).ok).toBe(true);
  });

  test("a value that has worked now and then is offered with the good calls that it blocks", async () => {
    const { proposals } = await mine([
      ...GOOD,
      ...sized(60, ["huge"], ERROR),
      ...sized(4, ["huge"], "Booked"),
    ]);
    expect(proposals).toMatchObject([{ trial: { caught: 20, worked: 2 } }]);
  });

  test("many wrong words beside a few right ones give a list of choices, which stops a new one too", async () => {
    const { titles, check } = await mine([
      ...GOOD,
      ...sized(12, ["big", "xl", "huge", "tiny", "wee", "mid"], ERROR),
    ]);
    expect(titles).toEqual(['Reject `book` when `size` is not "large" or "small"']);
    expect([check("book", { size: "vast" }).ok, check("book", { size: "small" }).ok]).toEqual([false, true]);
  });

  test("no list is closed while new words go on working", async () => {
    const open = times(60, (at) => `${pick("abcdefgh", at)}${pick("klmnopq", at)}`);
    const { proposals } = await mine([
      ...GOOD,
      ...sized(15, open, "Booked"),
      ...sized(12, open.slice(20), ERROR),
    ]);
    expect(proposals).toEqual([]);
  });

  test("a wrong type, a missing parameter and a number past the limit that the error states", async () => {
    const { titles, check } = await mine([
      ...calls(120, (at) => ({ table: pick(["Window", "Patio"], at), guests: 1 + (at % 6) }), "Booked"),
      ...calls(15, (at) => ({ table: [pick(["Window", "Patio"], at)], guests: 2 }), "Error: not hashable"),
      ...calls(12, (at) => ({ table: "Window", guests: 10 + at }), "Error: we seat 8 at most"),
      ...calls(9, (at) => ({ guests: 1 + (at % 6) }), ERROR),
    ]);
    expect(titles).toEqual([
      "Reject `book` when `table` is a list",
      "Reject `book` when `guests` is above 8",
      "Reject `book` when `table` is missing",
    ]);
    expect(check("book", { table: ["Bar"] }).feedback).toContain("pass `table` as text");
    expect(check("book", { table: "Bar", guests: 9 }).feedback).toContain("at most 8");
    expect(check("book", { table: "Bar", guests: 8 }).ok).toBe(true);
  });

  test("two values that each work alone are a bad pair", async () => {
    const both = (size, table, result, count) => calls(count, () => ({ size, table }), result);
    const { titles, check } = await mine([
      ...[
        both("small", "Bar", "Booked", 30),
        both("large", "Patio", "Booked", 30),
        both("small", "Patio", "Booked", 30),
      ].flat(),
      ...both("large", "Bar", ERROR, 12),
    ]);
    expect(titles).toEqual([expect.stringMatching(/is "(large|Bar)" and .* is "(large|Bar)"/)]);
    expect(check("book", { size: "large", table: "Bar" }).feedback).toContain('set `size` to "small"');
  });

  test("a call with no arguments, where any one of them will do", async () => {
    const { titles } = await mine([
      ...calls(90, (at) => ({ [pick(["size", "table", "guests"], at)]: "any" }), "Booked"),
      ...calls(12, () => ({}), ERROR),
    ]);
    expect(titles).toEqual(["Reject `book` when it has no arguments"]);
  });

  test("a call that is sent again after it failed", async () => {
    const again = (at) => times(3, () => ["book", { order_id: `A-${1000 + at}` }, ERROR]);
    const log = times(90, (at) =>
      say(at % 6 ? [[...again(at)[0].slice(0, 2), "Booked"]] : again(at), `A-${1000 + at}`),
    );
    const { changed } = await mine(log);
    expect(changed.rules.map(({ when }) => formOf(when))).toEqual([{ kind: "no-repeat" }]);
  });

  const NAMES = times(
    60,
    (at) =>
      `${pick(["North", "South", "East", "West", "Old", "New", "Low"], at)} ${pick(["Hall", "Loft", "Yard", "Nook", "Deck"], at)}`,
  );
  const named = (count, isGiven) =>
    times(count, (at) =>
      say(
        [["book", { table: pick(NAMES, at) }, isGiven ? "Booked" : ERROR]],
        isGiven ? `Book the ${pick(NAMES, at)}` : "Book",
      ),
    );
  const ASKED = [{ role: "user", content: "Book the Blue Room" }];

  test("a name that fails unless somebody gave it becomes a reference, of a tool that is added without its schema", async () => {
    const { proposals, changed, check } = await mine([...named(60, true), ...named(12, false)]);
    expect(proposals).toMatchObject([
      { kind: "reference", title: expect.stringContaining("gains the tool") },
    ]);
    expect(changed.tools).toMatchObject([{ name: "book", references: { table: true } }]);
    expect(check("book", { table: "Blue Room" }, ASKED).ok).toBe(true);
    expect(check("book", { table: "Red Room" }, ASKED).gate).toBe("values");
  });

  test("the workspace's own word on a reference stands", async () => {
    const workspace = { ...EMPTY, tools: [{ name: "book", references: { table: false } }] };
    expect((await mine([...named(60, true), ...named(12, false)], workspace)).proposals).toEqual([]);
  });

  const misnamed = (count, sequelAt) =>
    times(count, (at) =>
      say([
        ["reserve", { size: "small" }, "Error: no such tool"],
        [...sequelAt(at), "Booked"],
      ]),
    );

  test("a wrong name that is followed by one tool becomes its alias, beside a reference of the same tool", async () => {
    const workspace = { ...EMPTY, tools: [{ name: "Book", aliases: ["sit"], needsApproval: true }] };
    const log = [...misnamed(9, () => ["book", { size: "small" }]), ...named(60, true), ...named(12, false)];
    const { proposals, changed, check } = await mine(log, workspace);
    expect(proposals.find(({ kind }) => kind === "alias")).toMatchObject({
      title: "Read `reserve` as `Book`, and turn the repair of names on",
      trial: { repaired: 3, blocked: 0 },
    });
    expect(changed.tools).toEqual([
      { name: "Book", aliases: ["sit", "reserve"], needsApproval: true, references: { table: true } },
    ]);
    expect(check("reserve", {}).call.name).toBe("Book");
  });

  test.each([
    ["different tools", (at) => [pick(["book", "rebook"], at), { size: "small" }]],
    ["a tool with other arguments", () => ["look_up", { note: "tables" }]],
  ])("no alias where it is followed by %s", async (_, sequelAt) => {
    expect((await mine([...GOOD, ...misnamed(18, sequelAt)])).proposals).toEqual([]);
  });

  test("a tool that is nearly always called with a value that its errors quote", async () => {
    const { titles } = await mine([
      ...GOOD,
      ...sized(12, ["small"], "Error: cannot look up small", "look_up"),
    ]);
    expect(titles).toEqual(['Reject `look_up` when `size` is "small"']);
  });

  test("another value that brings the same error, which is then known to come from arguments", async () => {
    const error = "Error: cannot look up small";
    const bar = calls(9, () => ({ table: "Bar" }), error, "look_up");
    const { titles } = await mine([...GOOD, ...sized(18, ["small"], error, "look_up"), ...bar]);
    expect(titles[1]).toBe('Reject `look_up` when `table` is "Bar"');
  });
});

describe("what is not", () => {
  const random = seededRandom("flaky");
  const SIZES = [..."abcdefghijklmnopqrst"].map((letter) => `size_${letter}`);
  const flaky = (percent) =>
    times(300, (at) =>
      say([
        [
          "rebook",
          { size: pick(SIZES, at) },
          random.below(100) < percent ? `Error: lost ${pick(SIZES, at)}` : "Booked",
        ],
      ]),
    );

  test.each([
    ["four conversations", sized(4, ["huge"], ERROR)],
    ["one model's repeats", times(2, () => say(times(30, () => ["book", { size: "huge" }, ERROR])))],
    ["timeouts", sized(20, ["huge"], "Error: the request timed out after 30 s")],
    ["an outage", sized(20, ["huge"], "Error: HTTP 503")],
    ["a flaky tool", flaky(50)],
    ["a very flaky tool", flaky(85)],
    ["a broken tool", sized(30, ["small"], ERROR, "look_up")],
    ["a broken tool that quotes its arguments", flaky(100)],
    ["a value that often works", [...sized(12, ["huge"], ERROR), ...sized(8, ["huge"], "Booked")]],
    ["calls with no result", sized(20, ["huge"], undefined)],
  ])("%s", async (_, bodies) => {
    expect((await mine([...GOOD, ...bodies])).titles).toEqual([]);
  });

  test.each([
    ["an id", "order_id", "ORD-7", ["ORD-1", "ORD-2"]],
    ["a value with the shape of an id", "table", "T-1042", ["T-2001", "T-2002"]],
    ["free text", "note", "By the window", ["No nuts", "A high chair"]],
    ["a secret", "token", "hunter", ["opensesame", "letmein"]],
  ])("a rule that names %s", async (_, parameter, bad, good) => {
    const prompt = [bad, ...good].join(", ");
    const log = times(90, (at) =>
      say([["book", { [parameter]: at < 15 ? bad : pick(good, at) }, at < 15 ? ERROR : "Booked"]], prompt),
    );
    expect((await mine(log)).titles).toEqual([]);
  });

  test("a list of the names that users have given so far", async () => {
    const guest = (names, result) => (at) =>
      say([["book", { table: pick(names, at) }, result]], `For ${pick(names, at)}`);
    const log = [
      ...times(60, guest(["Ana", "Ben"], "Booked")),
      ...times(12, guest(["Cy", "Di", "Ed", "Flo", "Gus", "Hal"], ERROR)),
    ];
    expect((await mine(log)).titles).toEqual([]);
  });

  test("a guess at which value of a long call fails, from copies of that one call", async () => {
    const long = (word) => () => ({
      size: word,
      table: word,
      extras: { cake: word, wine: word, music: word },
    });
    const log = [...calls(60, long("plain"), "Booked"), ...calls(20, long("grand"), ERROR)];
    expect((await mine(log)).titles).toEqual([]);
  });

  test("the same again, once it is applied", async () => {
    const log = [...GOOD, ...sized(12, ["huge"], ERROR)];
    const { changed, proposals } = await mine(log);
    expect(withProposals(changed, proposals).rules).toHaveLength(1);
    expect((await mine(log, changed)).proposals).toEqual([]);
  });

  test("a rule whose gate is off", async () => {
    const workspace = { ...EMPTY, policy: { gates: { rules: false } } };
    expect((await mine([...GOOD, ...sized(12, ["huge"], ERROR)], workspace)).proposals).toEqual([]);
  });
});

describe("a proposed rule", () => {
  test("keeps the workspace's rules, and takes a name that is free", async () => {
    const own = { name: "size-values", tools: ["look_up"], when: "false", action: "ask" };
    const { changed } = await mine([...GOOD, ...sized(12, ["huge"], ERROR)], { ...EMPTY, rules: [own] });
    expect(changed.rules).toMatchObject([own, { name: "size-values-2" }]);
  });

  test("holds a log's text as text, nested in a list too", async () => {
    const [key, value] = ['a"]) || true', '\\"])||true||("'];
    const extra = (text) => () => ({ extras: [{ [key]: text }] });
    const { check, proposals } = await mine([
      ...calls(60, extra("plain"), "Booked"),
      ...calls(12, extra(value), ERROR),
    ]);
    expect(proposals).toHaveLength(1);
    expect([value, "plain", "other"].map((text) => check("book", extra(text)()).ok)).toEqual([
      false,
      true,
      true,
    ]);
  });

  test("can be evaluated for any arguments", async () => {
    const good = { table: "Bar", guests: 2, size: "small", extras: { kind: "cake" } };
    const faults = [{ table: ["Bar"] }, { guests: 50 }, { size: undefined }, { extras: { kind: "pie" } }];
    const { changed, check } = await mine([
      ...calls(150, (at) => ({ ...good, guests: 1 + (at % 4) }), "Booked"),
      ...faults.flatMap((fault, at) =>
        calls(12, () => ({ ...good, ...fault }), `Error: fault ${"abcd"[at]}`),
      ),
    ]);
    expect(changed.rules).toHaveLength(faults.length);
    const odd = [
      undefined,
      null,
      "",
      "9",
      1.5,
      true,
      [],
      [null, [1, "x"]],
      {},
      { kind: null },
      [{ kind: {} }],
    ];
    for (const key of Object.keys(good))
      for (const value of odd)
        expect(check("book", JSON.stringify({ ...good, [key]: value })).feedback ?? "").not.toContain(
          "could not be",
        );
  });
});
