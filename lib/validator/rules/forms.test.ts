import fc from "fast-check";
import { expect, test } from "vitest";
import { compileCondition } from "./condition.ts";
import { conditionOf, formOf } from "./forms.ts";
import { failed, outcomeOf, succeeded, waiting } from "./testing/facts.ts";

const parameter = ["order", "a.b"];

test.each([
  [{ kind: "limit", side: "above", limit: 500 }, 500, 500.01],
  [{ kind: "limit", side: "below", limit: -0.5 }, -0.5, -1],
  [{ kind: "folder", folder: "/srv/app" }, "/srv/app/a", "/srv/app/../a"],
  [{ kind: "values", mode: "allowed", values: ['a"\\', 1] }, 'a"\\', "1"],
  [
    { kind: "values", mode: "forbidden", values: [9007199254740993n] },
    9007199254740992,
    new String("9007199254740993"),
  ],
])("%o holds for absent, null, nested and listed values", (form, good, bad) => {
  const matches = (order) => outcomeOf(conditionOf({ ...form, parameter }), { order });
  const at = (value) => ({ "a.b": value });
  for (const order of [undefined, null, {}, at(null), at([]), at(good), at([good, null]), [at(good), {}]])
    expect(matches(order)).toBe(false);
  for (const order of [at(bad), at([good, bad]), [at(good), at(bad)]]) expect(matches(order)).toBe(true);
});

test("a limit cannot be evaluated on text", () => {
  const when = conditionOf({ kind: "limit", parameter: ["amount"], side: "above", limit: 500 });
  expect(when).toBe("valuesOf(args.amount).exists(n, n > 500)");
  expect(outcomeOf(when, { amount: "900" })).toBe("`n > 500` does not work on text and a number");
});

const same = { id: 1, note: "a" };

test.each([
  [{ kind: "never-after", tool: "read" }, [succeeded("other")], false],
  [{ kind: "never-after", tool: "read" }, [succeeded("read"), succeeded("other")], true],
  [{ kind: "never-after", tool: "read" }, [waiting("read")], true],
  [{ kind: "at-most", times: 2 }, [succeeded("refund"), failed("refund"), succeeded("other")], false],
  [{ kind: "at-most", times: 2 }, [succeeded("refund"), waiting("refund")], true],
  [{ kind: "no-repeat" }, [], false],
  [{ kind: "no-repeat" }, [succeeded("other"), failed("refund", { note: "a", id: 1 })], true],
  [{ kind: "no-repeat" }, [failed("refund", same), failed("other"), waiting("other")], true],
  [{ kind: "no-repeat" }, [failed("refund", same), succeeded("other")], false],
  [{ kind: "no-repeat" }, [failed("refund", { id: 1 }), failed("other", same)], false],
  [{ kind: "no-repeat" }, [waiting("refund", same)], false],
])("%j after %j gives %s", (form, calls, matches) => {
  expect(outcomeOf(conditionOf(form), same, calls)).toBe(matches);
});

test("every form compiles, and opens again as it was", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string(),
    fc.constantFrom("in", "null", "if", "__proto__", "\ud800", "\n"),
  );
  const number = fc.oneof(
    fc.integer(),
    fc.double({ min: -1e15, max: 1e15, noNaN: true }).map((n) => n + 0),
    fc.constant(1e21),
  );
  const path = fc.array(text, { minLength: 1, maxLength: 3 });
  const values = fc.array(fc.oneof(text, number, fc.boolean(), fc.constant(-9007199254740993n)));
  const form = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
  const forms = fc.oneof(
    form("limit", { parameter: path, side: fc.constantFrom("above", "below"), limit: number }),
    form("folder", { parameter: path, folder: text }),
    form("values", { parameter: path, mode: fc.constantFrom("allowed", "forbidden"), values }),
    form("never-after", { tool: text }),
    form("at-most", { times: fc.nat() }),
    form("no-repeat"),
  );
  const holds = fc.property(forms, (written) => {
    expect(compileCondition(conditionOf(written)).error).toBeUndefined();
    expect(formOf(conditionOf(written))).toEqual(written);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});

test.each([
  "args.amount > 500",
  "valuesOf(args.amount).exists(n, n >= 500)",
  "calls.exists(c, c.name == 5)",
  "(",
])("%s has no form", (when) => expect(formOf(when)).toBeUndefined());
