import { describe, expect, test } from "vitest";
import { workspaceSchema } from "../../../lib/workspace/schema.ts";
import { changesIn, editsBetween, rebaseDraft, withEdits, withProposal } from "./draft-edits.ts";
import { verdictOn } from "./verdict.ts";

const rule = (name, when = "args.amount > 5") => ({ name, tools: ["pay"], when, action: "retry" });
const pay = { name: "pay", parameters: { type: "object", properties: { to: {}, from: {} } } };
const saved = {
  ...workspaceSchema.parse({ name: "Test", tools: [pay], rules: [rule("first"), rule("second")] }),
  id: "w",
  revision: 1,
};
const putPay = (changes) => ({ type: "put-tool", tool: { ...pay, ...changes }, base: pay });
const strict = { type: "patch-policy", patch: { unknownArguments: "reject" } };

describe("a draft", () => {
  test("is empty again once its changes are undone", () => {
    const undone = withEdits(saved, [strict, { type: "patch-policy", patch: { unknownArguments: "warn" } }]);
    expect(editsBetween(saved, undone)).toEqual([]);
    expect(changesIn(saved, undone)).toEqual([]);
  });

  test("lists its changes, and takes back one at a time", () => {
    const parameters = { type: "object", properties: { to: { enum: ["a"] } } };
    const drafted = withEdits(saved, [
      strict,
      putPay({ parameters }),
      { type: "set-rules", rules: [rule("second")] },
    ]);
    const changes = changesIn(saved, drafted);
    expect(changes.map(({ state, kind, details }) => [state, kind, ...details])).toEqual([
      ["Changed", "policy", "unknown arguments warn → reject"],
      ["Changed", "tool", 'parameters.to.enum: ["a"]', "parameters.from: removed"],
      ["Removed", "rule"],
    ]);
    expect(changes[2].without()).toEqual({ ...drafted, rules: saved.rules });
    expect(withEdits(saved, editsBetween(saved, drafted))).toEqual(drafted);
  });

  test("keeps what was saved since, and asks where both changed one thing", () => {
    const kept = editsBetween(saved, withEdits(saved, [putPay({ description: "Mine" }), strict]));
    const aliased = withEdits(saved, [putPay({ aliases: ["send"] })]);
    const merged = rebaseDraft(kept, aliased);
    expect(merged.conflicts).toEqual([]);
    expect(withEdits(aliased, merged.mine).tools).toEqual([
      { ...pay, description: "Mine", aliases: ["send"] },
    ]);

    const { conflicts } = rebaseDraft(kept, withEdits(saved, [putPay({ description: "Theirs" })]));
    expect(conflicts).toEqual([{ path: ["pay", "description"], theirs: "Theirs" }]);
  });

  test("keeps its change to a new tool that somebody else has added too", () => {
    const latest = withEdits(saved, [{ type: "put-tool", tool: { name: "find", description: "Theirs" } }]);
    const { mine } = rebaseDraft([{ type: "put-tool", tool: { name: "find", aliases: ["get"] } }], latest);
    expect(withEdits(latest, mine).tools[1]).toEqual({
      name: "find",
      description: "Theirs",
      aliases: ["get"],
    });
  });

  test("takes a proposal without losing its own changes", () => {
    const drafted = withEdits(saved, [
      putPay({ references: { to: true } }),
      { type: "set-rules", rules: [rule("second")] },
    ]);
    const proposed = [
      putPay({ references: { from: true } }),
      { type: "set-rules", rules: [...saved.rules, rule("mined")] },
    ];
    const both = withProposal(saved, drafted, proposed);
    expect(both.tools[0].references).toEqual({ to: true, from: true });
    expect(both.rules.map(({ name }) => name)).toEqual(["second", "mined"]);
    expect(withProposal(saved, both, proposed)).toEqual(both);
  });
});

const side = ({ caught = 0, worked = 0, unanswered = 0, repaired = 0, missed = 0 }) => {
  const blocked = worked + unanswered;
  return { rejected: caught + blocked, caught, blocked, worked, repaired, missed };
};

test.each([
  [{ caught: 16, worked: 44 }, {}, "warn", "This draft rejects 60 more calls, of which 44 had worked."],
  [{ caught: 16 }, {}, "ok", "This draft rejects 16 more calls, and none that had worked."],
  [{ unanswered: 3 }, {}, "warn", "For 3 there is no result"],
  [{}, { worked: 1 }, "ok", "This draft lets through 1 call that is rejected now."],
  [{ caught: 5, missed: 5 }, { caught: 5 }, "warn", "It misses 5 more failures."],
  [{ repaired: 17 }, { caught: 17 }, "ok", "This draft repairs 17 more calls."],
  [{ repaired: 2, missed: 1 }, { caught: 3 }, "warn", "In all, it lets through 3 calls"],
  [{}, {}, "neutral", "changes the verdict on none"],
])("the verdict on adding %o and removing %o", (added, removed, tone, words) => {
  const verdict = verdictOn({ added: side(added), removed: side(removed) });
  expect(`${verdict.headline} ${verdict.details}`).toContain(words);
  expect(verdict.tone).toBe(tone);
});
